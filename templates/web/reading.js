// Shows how each answer is read, on pages that mark at once.
import { post, showReading } from "./answers.js";

const form = document.querySelector("form[data-read]");
let timer, latest = 0;

async function read() {
  const asked = ++latest;
  // If this fails the last reading stays, and the form itself still works.
  const reply = await post(form.dataset.read, new FormData(form)).catch(() => null);
  if (!reply?.ok || asked !== latest) return;
  for (const answer of form.querySelectorAll(".answer")) {
    showReading(answer, reply.body[answer.dataset.label]);
  }
}

form.addEventListener("input", (event) => {
  event.target.closest(".answer").querySelector(".marked")?.remove();
  clearTimeout(timer);
  timer = setTimeout(read, 300);
});
