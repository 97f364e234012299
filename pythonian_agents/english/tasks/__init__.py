"""The grammar of tasks: from words to a logical form. Verbs and states come from a domain."""
