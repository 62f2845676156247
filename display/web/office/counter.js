import { h } from "../dom.js";
import { askFor, button, empty, field, form, panel, table } from "./kit.js";

const amountField = (label) =>
  field(label, { name: "amount", inputmode: "decimal", "data-first": "" });

export function open(office) {
  return office.ask("counter");
}

export function view(office, state) {
  const mine = state.shifts.find((shift) => shift.mine);
  const others = state.shifts.filter((shift) => !shift.mine);
  const row = (shift) => [
    shift.person,
    shift.opened.slice(5),
    button("Count", "quiet", () => count(office, state, shift)),
  ];
  return [
    h(
      "div.stack",
      {},
      state.count && counted(office, state),
      mine ? vouchers(office, state) : opening(office, state),
    ),
    state.shifts.length &&
      h(
        "div.stack",
        {},
        mine && ownShift(office, state, mine),
        others.length &&
          panel("Other open shifts", null, table([], others.map(row), [false, false, true])),
      ),
  ];
}

function opening(office, state) {
  const submit = async (fields) =>
    Object.assign(state, await office.ask("open-shift", fields), { count: null });
  return panel(
    "Open your shift",
    null,
    h(
      "p.quiet",
      {},
      "Count the cash in your drawer. You pay vouchers from it, and count it again at the end.",
    ),
    h(
      "div.inline",
      {},
      form(office, submit, amountField("Float"), button("Open the shift", "primary")),
    ),
  );
}

function vouchers(office, state) {
  // The field keeps the focus, so that a scanner's Enter can only ever look a voucher up.
  const lookUp = async ({ number }, element) => {
    Object.assign(state, { voucher: null, told: null });
    const input = element.elements.number;
    input.select(); // A misread number stays to be mended, and a new scan replaces it.
    office.paint();
    state.voucher = { number, ...(await office.ask("look-up", { number })) };
    if (input.value === number) element.reset();
  };
  const number = { name: "number", id: "voucher", inputmode: "numeric", "data-first": "" };
  const { voucher, told } = state;
  const lookingUp = form(
    office,
    lookUp,
    field("Scan it, or type its number", number),
    button("Look up", ""),
  );
  return panel(
    "Voucher",
    null,
    !voucher?.unanswered && h("div.inline", {}, lookingUp),
    voucher && ticket(office, state),
    told && instruction(told),
    !voucher && !told && empty("Looking a voucher up does not pay it."),
  );
}

function instruction({ pay, words }) {
  const [, first, rest] = words.match(/^(.*?[.:]) (.*)/s) ?? [null, words];
  return h("p.told", { role: "status", flags: { pay } }, `${first} `, h("small", {}, rest));
}

function ticket(office, state) {
  const { voucher } = state;
  const { number, token, amount, good, doubtful } = voucher;
  const pay = async () => {
    try {
      const { pay, words, ...rest } = await office.ask("pay", { number, token, insist: doubtful });
      Object.assign(state, rest, { voucher: null, told: { pay, words } });
      document.getElementById("voucher")?.focus();
    } catch (error) {
      voucher.unanswered ||= error.unanswered;
      throw error;
    }
  };
  const press = (label, tone) => button(label, tone, () => office.act(pay));
  let action = good
    ? press(`Pay ${amount}`, "primary")
    : doubtful && press(`Pay ${amount} all the same`, "danger");
  if (voucher.unanswered) action = press("Ask again", "primary");
  return [
    h(
      "div.ticket",
      { flags: { good, doubtful } },
      amount && [h("p", {}, voucher.name), h("p.amount", {}, amount)],
      h(
        "p.stamp",
        { role: "status" },
        voucher.unanswered ? "The answer was lost. Pay nothing yet" : voucher.state,
      ),
      amount && h("small", {}, voucher.dates),
    ),
    action && h("div.buttons.large", {}, action),
  ];
}

function ownShift(office, state, shift) {
  const add = () =>
    askFor(office, {
      title: "Add to the float",
      fields: amountField("Cash added"),
      label: "Add it",
      async submit({ amount }) {
        Object.assign(state, await office.ask("counter"));
        Object.assign(state, await office.ask("add-to-float", { known: shift.float, amount }));
      },
    });
  return [
    panel(
      "Your shift",
      null,
      table(
        [],
        [
          ["Opened", shift.opened],
          ["Float", shift.float_words],
        ],
        [false, true],
      ),
      h(
        "div.buttons",
        {},
        button("Add cash", "quiet", add),
        button("Close the shift", "", () => count(office, state, shift)),
      ),
    ),
    panel(
      "Last paid",
      null,
      state.paid.length ? table([], state.paid, [false, false, true]) : empty("Nothing yet."),
    ),
  ];
}

function count(office, state, shift) {
  askFor(office, {
    title: shift.mine ? "Count your drawer" : `Count the drawer of ${shift.person}`,
    note: "This closes the shift, and cannot be changed. You are then told what was expected.",
    fields: amountField("Cash counted"),
    label: "Record the count",
    async submit({ amount }) {
      const reply = await office.ask("close-shift", { shift: shift.id, amount });
      Object.assign(state, reply, { voucher: null, told: null });
    },
  });
}

function counted(office, state) {
  const { verdict, right, lines } = state.count;
  const done = () => office.act(() => Object.assign(state, { count: null }));
  return panel(
    "The shift is closed",
    button("Done", "quiet", done),
    h("p.told", { role: "status", flags: { pay: right } }, verdict),
    table([], Object.entries(lines), [false, true]),
  );
}
