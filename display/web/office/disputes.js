import { h } from "../dom.js";
import { cards } from "../parts.js";
import { button, choice, empty, field, form, panel } from "./kit.js";

export function open(office) {
  return office.ask("disputes");
}

export function view(office, state) {
  const { kiosk, day, rows, earlier, later } = state;
  if (!kiosk) return empty("There are no kiosks yet.");
  const list = async (changes) =>
    Object.assign(state, await office.ask("disputes", { kiosk, day, ...changes }));
  const tell = async (name, fields, listed = false) => {
    Object.assign(state, { stories: null, game: "" });
    const { stories, around } = await office.ask(name, { kiosk, ...fields });
    if (!listed) await list(around);
    Object.assign(state, { stories, game: `${kiosk} ${fields.game}` });
    office.paint();
    document.querySelector(".story").scrollIntoView({ block: "nearest" });
  };
  const change = (name) => (event) =>
    event.target.value &&
    office.act(() => list({ [name]: event.target.value + (name === "until" ? ":00" : "") }));
  const finder = (label, name, call) => {
    const submit = async (fields, element) => {
      element.reset();
      await tell(call, fields);
    };
    const find = button("Find", "", undefined, { "aria-label": `Find the ${call}` });
    return h(
      "div.inline",
      { key: name },
      form(office, submit, field(label, { name, inputmode: "numeric" }), find),
    );
  };
  const line = ({ time, game, words }) => {
    const parts = [h("time", {}, time), h("span", {}, words)];
    if (!game) return h("li", {}, h("p", {}, parts));
    const onclick = () => office.act(() => tell("hand", { game: `${game}` }, true));
    return h(
      "li",
      {},
      h("button", { onclick, "aria-pressed": `${state.game === `${kiosk} ${game}`}` }, parts),
    );
  };
  const turn = (label, skip) =>
    skip !== null && button(label, "quiet", () => office.act(() => list({ skip })));
  return [
    h(
      "div.bar",
      {},
      h(
        "div.fields",
        {},
        choice("Kiosk", "kiosk", state.kiosks, kiosk, change("kiosk")),
        field("Trading day", {
          name: "day",
          type: "date",
          value: day,
          max: "9999-12-31",
          onchange: change("day"),
        }),
        field("At about", { name: "until", type: "time", onchange: change("until") }),
      ),
      h(
        "div.fields",
        {},
        finder("Game", "game", "hand"),
        finder("Voucher or serial", "text", "voucher"),
      ),
    ),
    h(
      "div.sides",
      {},
      panel(
        `What happened at ${kiosk}`,
        [turn("Later", later), turn("Earlier", earlier)],
        rows.length ? h("ol.day", {}, rows.map(line)) : empty("Nothing was reported for that day."),
      ),
      h(
        "div.stack.stories",
        {},
        state.stories?.map(story) ??
          h("div.panel", {}, empty("Choose a game, or find a game or a voucher by its number.")),
      ),
    ),
  ];
}

function story({ title, time, cards: hands, amount, lines, checked, warning }) {
  const hand = ([who, held]) => h("div", {}, h("p", {}, who), cards(held, `${who}'s cards`));
  return h(
    "div.story",
    {},
    panel(
      title,
      h("p.quiet", {}, time),
      hands && h("div.felt", {}, Object.entries(hands).map(hand)),
      amount && h("div.ticket", {}, h("p.amount", {}, amount)),
      h(
        "ol",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
      checked && h("p.calm", {}, checked),
      warning && h("p.problem", {}, warning),
    ),
  );
}
