// Space shows a card's answer, and 1 to 4 rate it.
const card = document.querySelector("details.recall");

card.addEventListener("keydown", (event) => {
  if (!card.open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  [...card.querySelectorAll("button")].find((button) => button.value === event.key)?.click();
});
