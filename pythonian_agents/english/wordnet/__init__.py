"""Tables worked out from WordNet 3.0, which is Princeton University's. Its licence is beside them."""
