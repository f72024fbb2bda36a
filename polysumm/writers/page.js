// The page works without this script, but for the length control and the copy button.
document.body.classList.add("live");

// An article is set up when it comes near, so that a page of thousands opens at once.
const nearby = new IntersectionObserver(entries => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) enliven(target);
  }
}, { rootMargin: "100% 0px" });
const waiting = new Set(document.querySelectorAll("article"));
waiting.forEach(article => nearby.observe(article));
[...waiting].slice(0, 20).forEach(enliven);

function enliven(article) {
  if (!waiting.delete(article)) return;
  nearby.unobserve(article);
  const [list, copy, slider, reading] = ["ol", "button", "input", "output"].map(tag => article.querySelector(tag));
  copy.hidden = !navigator.clipboard;
  copy.onclick = async () => {
    await navigator.clipboard.writeText([...list.querySelectorAll(".line")].map(line => line.textContent).join("\n"));
    copy.textContent = "Copied";
    setTimeout(() => { copy.textContent = "Copy"; }, 1200);
  };
  // The whole of an item leads to its source, not only its link.
  list.onclick = ({ target }) => {
    if (!target.closest("a") && getSelection().isCollapsed) target.closest("li")?.querySelector("a")?.click();
  };
  if (!slider) return;

  const items = [...list.querySelectorAll("li"), ...list.querySelector("template").content.children];
  items.sort((one, other) => one.dataset.place - other.dataset.place);
  const spans = [...article.querySelectorAll(".text [data-rank]")];
  const isTaken = element => +element.dataset.rank < +slider.value;
  slider.oninput = () => {
    list.replaceChildren(...items.filter(isTaken));
    const chosen = spans.filter(span => span.classList.toggle("chosen", isTaken(span)));
    const size = chosen.reduce((total, span) => total + [...span.textContent].length, 0);
    const share = Math.min(100, Math.round(100 * size / slider.dataset.whole)) || "under 1";
    reading.value = `${slider.value} sentence${slider.value > 1 ? "s" : ""} · ${share}% of the text`;
  };
  slider.oninput();
}
