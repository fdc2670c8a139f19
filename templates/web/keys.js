// Space shows a card's answer, and 1 to 4 rate it, wherever the focus is.
const card = document.querySelector("details.recall");

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (card.open) {
    [...card.querySelectorAll("button")].find((button) => button.value === event.key)?.click();
  } else if (event.key === " " && event.target === document.body) {
    event.preventDefault();
    card.open = true;
  }
});
