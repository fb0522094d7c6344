// The buttons and words between the table and the hand.

import { button, capitalized, h } from "./elements.js";

const MOST_BUTTONS = 8;
const MOST_BUTTONS_BESIDE_LISTS = 3; // for one verb

/** Offer a few moves as buttons. Many go in a list for each verb, so that none hides another. */
function offered(choice, offers, name, isPrimary) {
  const buttons = (few) =>
    few.map((o) => button(`offer ${o.label}`, o.label, () => choice.play(o), isPrimary));
  if (offers.length <= MOST_BUTTONS) return buttons(offers);
  if (offers.every((offer) => offer.place)) return []; // their places light up
  const byVerb = [...Map.groupBy(offers, (offer) => offer.verb)];
  return (byVerb.length > MOST_BUTTONS ? [["", offers]] : byVerb).map(([verb, group]) =>
    group.length > MOST_BUTTONS_BESIDE_LISTS ? listed(choice, group, name, verb) : buttons(group),
  );
}

function listed(choice, offers, name, verb) {
  const [key, label] = [`${name} ${verb}`, capitalized(verb.replaceAll("_", " ") || "move")];
  const chosen = () => offers.find((offer) => offer === choice.listed.get(key));
  const list = h(
    "select",
    {
      "aria-label": label,
      "data-key": `list ${key}`,
      onchange: () => choice.listed.set(key, offers[list.selectedIndex - 1]),
    },
    h("option", {}, `${label}…`), // so that no move is played that was not chosen
    offers.map((offer) => h("option", { selected: offer === chosen() }, offer.label)),
  );
  const play = () => (chosen() ? choice.play(chosen()) : choice.say("Choose from the list first."));
  return h("span.lms-joined", {}, list, button(`go ${key}`, "play", play, true));
}

function formControls(choice, form) {
  const submit = choice.picked.size ? () => choice.submit(form) : null;
  const go = button(`form ${form.verb}`, form.verb.replaceAll("_", " "), submit);
  if (!form.asks) return go;
  const box = h("input", {
    "aria-label": form.asks,
    placeholder: form.asks,
    value: choice.words,
    maxlength: 1000,
    "data-key": "words",
    oninput: () => (choice.words = box.value),
    onkeydown: (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (submit) submit();
      else choice.say("Pick some cards first.");
    },
  });
  return h("span.lms-joined", {}, box, go);
}

function rearrangingControls(choice) {
  const picks = [...choice.picked.values()];
  const isFromTable = picks.some((each) => each.zone !== "hand");
  const verb = choice.rearranging.verb.replaceAll("_", " ");
  return [
    button("new meld", "new meld", picks.length ? () => choice.moveTo(choice.melds.length) : null),
    isFromTable && button("to hand", "to hand", () => choice.moveTo("hand")),
    choice.draft && button("melds", `${verb} these melds`, () => choice.submitMelds(), true),
  ];
}

export function actions({ shown, choice, ask }) {
  if (shown.is_stuck) return button("retry", "try again", () => ask({ type: "retry" }), true);
  const matches = choice.place?.offers ?? (choice.picked.size ? choice.matches : []);
  const bare = choice.draft ? [] : choice.offers.filter((offer) => !offer.cards.length);
  const isNeeded = (form) =>
    !form.rearranges && !form.places.length && !matches.some((offer) => offer.verb === form.verb);
  const forms = choice.picking === "instant" ? [] : choice.forms.filter(isNeeded);
  const canClear = choice.draft || choice.picked.size > 1;
  return [
    offered(choice, matches, "picked", true),
    choice.rearranging && rearrangingControls(choice),
    forms.map((form) => formControls(choice, form)),
    !choice.picked.size && offered(choice, bare, "bare", bare.length === choice.offers.length),
    shown.hint?.offer && button("follow", "play the hint", () => ask({ type: "follow" })),
    canClear && button("clear", choice.draft ? "start over" : "clear", () => choice.clear()),
  ];
}

export function hint({ shown: { hint } }) {
  if (!hint) return null;
  return h("p.lms-hint", {}, hint.offer ? `Hint: ${hint.offer.label}` : "Thinking…");
}

export function ending({ shown, ask }) {
  const { winners, text } = shown.ending;
  const isOwn = winners.length === 1 && winners[0] === shown.seat;
  const result = (name, seat) =>
    h("li", {}, h("bdi", {}, name), " ", h("span.lms-points", {}, shown.points[seat]));
  return h(
    "section.lms-ending",
    {},
    h("h2", {}, isOwn ? "You win!" : text),
    h("p", {}, shown.turn),
    h("ul", { "aria-label": "Final scores" }, shown.names.map(result)),
    shown.can_deal && button("again", "play again", () => ask({ type: "again" }), true),
  );
}

/** Say whose turn it is and, on the player's own, how to go on. */
export function prompt({ shown, choice }) {
  if (!choice.picking) return h("p.lms-prompt", {}, `Waiting for ${shown.names[shown.player]}…`);
  return h("p.lms-prompt", {}, h("b", {}, "Your turn"), advice(shown, choice));
}

function advice(shown, choice) {
  if (choice.rearranging) {
    if (choice.picked.size) return ": choose their meld.";
    return choice.draft ? ": move more, or play." : ": pick cards to meld.";
  }
  if (choice.matches.length && choice.picked.size) return ": choose a move.";
  if (choice.picked.size && choice.picking === "many") return ": pick more, or try.";
  const name = shown.names[shown.seat];
  if (shown.turn.startsWith(`${name} to `)) return shown.turn.slice(name.length);
  return shown.turn.replace(`To play: ${name}`, "");
}
