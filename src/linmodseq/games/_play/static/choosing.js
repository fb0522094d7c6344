// A move in the making. Python lists the offers and judges every move; this only matches clicks
// to offers. See controls.py for offers, forms and places.

/** Return the cards that are left when some are removed, one copy each. */
export function without(cards, removed) {
  const left = [...cards];
  for (const card of removed) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

const isWithin = (cards, others) => without(cards, others).length === 0;

export class Choice {
  picked = new Map(); // from a card's key to its text and its zone: "hand" or a place
  place = null; // one that was clicked, and has several moves
  draft = null; // the melds as the player is rearranging them
  listed = new Map(); // from a drop-down list's key to the offer that is chosen in it
  words = "";

  /** `ask` sends a message and gives its reply, or nothing if it was refused. */
  constructor(shown, { ask, draw, say }) {
    Object.assign(this, { shown, ask, draw, say });
    Object.assign(this, shown.controls ?? { picking: null, offers: [], forms: [] });
    this.offers = this.offers.map((offer, index) => ({ ...offer, index }));
    this.rearranging = this.forms.find((form) => form.rearranges);

    // A verb that takes nearly any one card, as a discard does, makes no card stand out.
    const kinds = new Set(shown.hand).size;
    const singles = this.offers.filter((offer) => offer.cards.length === 1);
    const cardsFor = (verb) => singles.filter((o) => o.verb === verb).map((o) => o.cards[0]);
    const verbs = [...new Set(singles.map((offer) => offer.verb))];
    this.routine = verbs.filter((verb) => new Set(cardsFor(verb)).size >= Math.max(kinds - 1, 4));
  }

  get cards() {
    return [...this.picked.values()].map((each) => each.text);
  }

  get melds() {
    return this.draft ?? this.shown.melds;
  }

  get hand() {
    const onTable = (melds) => melds.flatMap((meld) => meld.cards);
    return without([...this.shown.hand, ...onTable(this.shown.melds)], onTable(this.melds));
  }

  /** The offers that take exactly the picked cards. */
  get matches() {
    const cards = this.cards;
    const offers = this.draft ? [] : this.offers;
    return offers.filter((o) => o.cards.length === cards.length && isWithin(o.cards, cards));
  }

  isPlayable(text) {
    return this.offers.some((offer) => offer.cards.includes(text));
  }

  /** Tell whether a card is part of a move worth noticing, along with those already picked. */
  standsOut(text) {
    const cards = this.picking === "many" ? [...this.cards, text] : [text];
    const isNotable = (offer) => !this.routine.includes(offer.verb) && isWithin(cards, offer.cards);
    return !this.draft && this.offers.some(isNotable);
  }

  /** Tell whether a card on the table, rather than in the hand, can be picked. */
  canPick(text, zone) {
    if (this.forms.some((form) => form.takes_any)) return true;
    if (zone.startsWith("meld")) return Boolean(this.rearranging);
    return !this.shown.hand.includes(text) && this.isPlayable(text);
  }

  pick(key, text, zone) {
    if (!this.picking) return this.say(this.shown.ending ? "" : "It is not your turn.");
    const wasPicked = this.picked.delete(key);
    if (this.picking !== "many") this.picked.clear();
    if (!wasPicked) this.picked.set(key, { text, zone });
    this.place = null;
    const matches = this.matches;
    if (wasPicked || this.picking !== "instant" || matches.length > 1) return this.say("");
    if (matches.length) this.play(matches[0]);
    else if (this.forms.length) this.submit(this.forms[0]);
    else this.say(`That card cannot be played now. ${this.shown.turn}`);
    this.picked.clear();
  }

  clear() {
    this.picked.clear();
    this.place = this.draft = null;
    this.say("");
  }

  play(offer) {
    return this.ask({ type: "offer", index: offer.index });
  }

  submit(form, place = "") {
    return this.ask({ type: "form", verb: form.verb, cards: this.cards, place, words: this.words });
  }

  /** Say what a click on a place would do: its label, whether it is known to be legal, and how. */
  actionAt(place) {
    const pool = this.picked.size ? this.matches : this.offers.filter((o) => o.is_shortcut);
    const offers = this.draft ? [] : pool.filter((offer) => offer.place === place);
    if (offers.length) {
      const run = () => (offers.length > 1 ? this.narrow(place, offers) : this.play(offers[0]));
      return { label: offers[0].label, isLegal: true, run };
    }
    const form = this.picked.size && this.forms.find((each) => each.places.includes(place));
    if (!form) return null;
    const label = `${form.verb} ${this.cards.join(" ")} here`;
    return { label, isLegal: false, run: () => this.submit(form, place) };
  }

  narrow(place, offers) {
    this.place = { place, offers };
    this.say("There is more than one way. Which?");
  }

  /** Move the picked cards to a meld by its number, to a new one after the last, or to the hand. */
  async moveTo(target) {
    const picks = [...this.picked.values()];
    const from = (zone) => picks.filter((each) => each.zone === zone).map((each) => each.text);
    const groups = [...this.melds.map((meld, n) => without(meld.cards, from(`meld ${n}`))), []];
    groups[target]?.push(...this.cards);
    const reply = await this.ask({ type: "arrange", groups: groups.filter((each) => each.length) });
    if (!reply) return;
    Object.assign(this.shown.faces, reply.faces);
    this.draft = reply.melds;
    this.picked.clear();
    this.say("");
  }

  submitMelds() {
    const groups = this.melds.map((meld) => meld.cards);
    return this.ask({ type: "melds", verb: this.rearranging.verb, groups });
  }
}
