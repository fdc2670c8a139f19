const cards = [...document.querySelectorAll(".card")];
let current = -1;
const go = (index) => {
  current = Math.max(0, Math.min(index, cards.length - 1));
  cards[current].firstElementChild.focus();
};
cards.forEach((card, index) => card.addEventListener("focusin", () => (current = index)));
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowLeft") go(current - 1);
  else if (event.key === "ArrowRight") go(current + 1);
  else if (event.key !== " ") return;
  else if (current < 0 || cards[current].open) go(current + 1);
  else {
    cards[current].open = true;
    cards[current].scrollIntoView({ block: "nearest" });
  }
  event.preventDefault();
});
// Firefox would also toggle the card when the key comes up.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
let unturned = [];
addEventListener("beforeprint", () => {
  unturned = cards.filter((card) => !card.open);
  unturned.forEach((card) => (card.open = true));
});
addEventListener("afterprint", () => unturned.forEach((card) => (card.open = false)));
