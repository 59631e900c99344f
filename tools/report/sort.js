// A click or Enter on a column's name sorts by it. Numbers come before text, and gaps last.
for (const table of document.querySelectorAll(".sortable table")) {
  const [header, ...rows] = table.rows;
  for (const name of header.cells) {
    const sort = () => {
      const sign = name.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of header.cells) other.removeAttribute("aria-sort");
      name.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const keyed = rows.map((row) => {
        const text = row.cells[name.cellIndex].textContent;
        const number = Number(text.replaceAll(",", ""));
        const kind = text === "" || text === "\u2013" ? 2 : Number.isNaN(number) ? 1 : 0;
        return { row, text, number, kind };
      });
      keyed.sort((a, b) => a.kind - b.kind ||
        sign * (a.kind === 0 ? a.number - b.number : a.text.localeCompare(b.text)));
      header.after(...keyed.map((each) => each.row));
    };
    name.tabIndex = 0;
    name.addEventListener("click", sort);
    name.addEventListener("keydown", (event) => event.key === "Enter" && sort());
  }
}
