// Requests to Clew.

export class Unreachable extends Error {
  message = "Clew is not answering.";
}

async function request(path, options) {
  let response, body;
  try {
    response = await fetch(`api/${path}`, options);
    body = await response.text();
  } catch (error) {
    throw error.name === "AbortError" ? error : new Unreachable();
  }
  if (!response.ok) throw new Error(response.status === 400 ? JSON.parse(body).error : body);
  return body ? JSON.parse(body) : null;
}

export const get = (path, parameters, signal) =>
  request(`${path}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null))}`, { signal });

export const post = (path, body) => request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Gives a function that starts `work`, or has it done once more if it is under way. So the last call is always served.
export function coalesced(work) {
  let [isWanted, isWorking] = [false, false];
  return async () => {
    isWanted = true;
    if (isWorking) return;
    isWorking = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isWorking = false;
    }
  };
}
