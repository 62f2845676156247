import { h } from "../dom.js";
import { button, empty, field, figures, form, panel, table, tabs } from "./kit.js";

const SPANS = { 1: "Today", 7: "7 days", 30: "30 days", 365: "A year" };
const TABS = {
  days: "Days",
  kiosks: "Kiosks",
  credit: "On machines",
  vouchers: "Unpaid",
  people: "People",
  counts: "Counts",
  totals: "Totals",
};
const DAY_MS = 86400000;
const KIOSKS_DRAWN = 8;
const DATES_WRITTEN = 5;

export function open(office) {
  return office.ask("books");
}

export function view(office, state) {
  const { first, last, today, tab } = state;
  const load = async (changes) =>
    Object.assign(state, await office.ask("books", { first, last, tab, ...changes }));
  const since = (days) =>
    new Date(Date.parse(today) - (days - 1) * DAY_MS).toISOString().slice(0, 10);
  const span = Object.keys(SPANS).find((days) => last === today && first === since(days));
  const day = (label, name) =>
    field(label, { name, type: "date", required: "", value: state[name], max: "9999-12-31" });
  return [
    h(
      "div.bar",
      {},
      tabs(SPANS, span, (days) => office.act(() => load({ first: since(days), last: today }))),
      h(
        "div.inline",
        {},
        form(office, load, day("From", "first"), day("To", "last"), button("Show", "")),
      ),
    ),
    figures(state.figures),
    h(
      "div.charts",
      {},
      panel(
        `Takings by ${state.by_day[0]?.[0].length === 7 ? "month" : "day"}`,
        null,
        columns(state.by_day),
      ),
      panel("Takings by kiosk", null, bars(state.by_kiosk)),
    ),
    tabs(TABS, tab, (chosen) => office.act(() => load({ tab: chosen }))),
    statement(office, state),
  ];
}

function statement(office, { tab, first, last, statement: shown, currency }) {
  const { title, heads, rows, numeric, left_out: leftOut } = shown;
  const download = (name) => () =>
    office.act(async () => {
      const { file, text } = await office.ask("download", { name, first, last });
      const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
      Object.assign(document.createElement("a"), { href, download: file }).click();
      URL.revokeObjectURL(href);
    });
  return panel(
    title,
    [
      h("p.quiet", {}, `In ${currency}`),
      tab === "totals" && button("Every meter as CSV", "quiet", download("meters")),
      button("CSV", "quiet", download(tab)),
    ],
    rows.length
      ? table(heads, tab === "days" ? rows.toReversed() : rows, numeric)
      : empty("There are none."),
    leftOut && empty(`The CSV has ${leftOut.toLocaleString("en")} more.`),
  );
}

/** Where zero lies, and where each bar starts and how long it is, as shares of the whole scale. */
function scale(points) {
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const share = (value) => (value - low) / (high - low);
  const place = (value) => ({
    "--from": share(Math.min(0, value)),
    "--size": Math.abs(value) / (high - low),
    flags: { loss: value < 0 },
  });
  return { low, high, zero: share(0), place };
}

function columns(points) {
  const { low, high, zero, place } = scale(points);
  if (low === high) return empty("Nothing was taken.");
  const every = Math.ceil(points.length / DATES_WRITTEN);
  const wordsFor = (wanted) => points.find(([, value]) => value === wanted)?.[2];
  const column = ([span, value, words], at) =>
    h(
      "div",
      { key: span, role: "img", "aria-label": `${span}: ${words}`, title: `${span}: ${words}` },
      h("i", place(value)),
      (points.length - 1 - at) % every === 0 && h("small", {}, shortDate(span)),
    );
  return h(
    "div.columns",
    { "--zero": zero },
    h(
      "p.axis",
      {},
      h("span", {}, high ? wordsFor(high) : "0"),
      h("span", {}, low ? wordsFor(low) : "0"),
    ),
    h("div.plot", {}, points.map(column)),
  );
}

function shortDate(span) {
  const parts = span.length === 7 ? { year: "numeric" } : { day: "numeric" };
  return new Date(span).toLocaleDateString("en-GB", { ...parts, month: "short", timeZone: "UTC" });
}

function bars(points) {
  const { low, high, place } = scale(points);
  if (low === high) return empty("Nothing was taken.");
  const half = KIOSKS_DRAWN / 2;
  const between = points.length - KIOSKS_DRAWN;
  const bar = ([name, value, words]) => [
    h("span", {}, name),
    h("div", {}, h("i", place(value))),
    h("span.number", {}, words),
  ];
  const gap = h("small", {}, `${between} more between these`);
  const drawn =
    between > 0
      ? [...points.slice(0, half).map(bar), gap, ...points.slice(-half).map(bar)]
      : points.map(bar);
  return h("div.bars", {}, drawn);
}
