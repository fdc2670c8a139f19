// What the pages with answer boxes share.

export async function post(url, fields, keepalive = false) {
  const response = await fetch(url, {
    method: "POST",
    headers: { Accept: "application/json" },
    body: new URLSearchParams(fields),
    signal: AbortSignal.timeout(15000),
    keepalive,
  });
  return { ok: response.ok, code: response.status, body: await response.json() };
}

export function showReading(answer, { reading, readable }) {
  const line = answer.querySelector(".reading");
  if (line.textContent !== reading) line.textContent = reading;
  line.classList.toggle("unread", !readable);
}
