// The page works without this script, but for the length control and the copy button.
document.body.classList.add("live");

// An article is set up when it comes near, so that a page of thousands opens at once.
const nearby = new IntersectionObserver(entries => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) setUp(target);
  }
}, { rootMargin: "100% 0px" });
const waiting = new Set(document.querySelectorAll("article"));
waiting.forEach(article => nearby.observe(article));
[...waiting].slice(0, 20).forEach(setUp);

function setUp(article) {
  if (!waiting.delete(article)) return;
  nearby.unobserve(article);
  setUpCopy(article);
  setUpLinks(article);
  if (article.querySelector("input")) setUpLength(article);
}

function setUpCopy(article) {
  const button = article.querySelector("button");
  button.hidden = !navigator.clipboard;
  button.onclick = async () => {
    const lines = [];
    for (const { dataset } of article.querySelectorAll("[data-copy]")) {
      if ("opensPart" in dataset) lines.push("");
      lines.push(dataset.copy);
    }
    await navigator.clipboard.writeText(lines.join("\n"));
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy"; }, 1200);
  };
}

function setUpLinks(article) {
  const list = article.querySelector("ol");
  let followed = null;
  list.onclick = ({ target }) => {
    const link = target.closest("a");
    if (link) {
      followed = link;
      markSentence(article, link.hash.slice(1));
    } else if (getSelection().isCollapsed && !target.closest("details")) {
      // The whole of an item leads to its source, not only its link.
      target.closest("li")?.querySelector("a")?.click();
    }
  };
  article.querySelector(".back").onclick = event => {
    if (!followed?.checkVisibility()) return;
    event.preventDefault();
    followed.scrollIntoView({ block: "center" });
    followed.focus({ preventScroll: true });
  };
}

function markSentence(article, id) {
  for (const piece of article.querySelectorAll(".current")) piece.classList.remove("current");
  for (const piece of article.querySelectorAll(`#${id}, [data-piece-of="${id}"]`)) piece.classList.add("current");
}

function setUpLength(article) {
  const list = article.querySelector("ol");
  const slider = article.querySelector("input");
  const items = [...list.querySelectorAll("li"), ...list.querySelector("template").content.children];
  items.sort((one, other) => one.dataset.place - other.dataset.place);
  const pieces = article.querySelectorAll(".text [data-rank]");
  const isTaken = element => Number(element.dataset.rank) < slider.valueAsNumber;

  slider.oninput = () => {
    list.replaceChildren(...items.filter(isTaken));
    let characters = 0;
    for (const piece of pieces) {
      piece.classList.toggle("chosen", isTaken(piece));
      if (isTaken(piece)) characters += [...piece.textContent].length;
      else piece.classList.remove("current");
    }
    const percent = Math.min(100, Math.round(100 * characters / slider.dataset.whole)) || "under 1";
    const count = slider.valueAsNumber === 1 ? "1 sentence" : `${slider.value} sentences`;
    article.querySelector("output").value = `${count} · ${percent}% of the text`;
    slider.setAttribute("aria-valuetext", count);
  };
  slider.oninput();
}
