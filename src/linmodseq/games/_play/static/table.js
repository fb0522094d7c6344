// A card table that draws what Python shows it. browser_table.py says how a host mounts it.

import { button, capitalized, h } from "./elements.js";
import { fan, fit, followCards, followFocus, steer } from "./motion.js";
import { dropSecondClicks } from "./clicks.js";
import { Choice } from "./choosing.js";
import { badge, contentsOf, felt, hand, opponents } from "./areas.js";
import { actions, ending, hint, prompt } from "./actions.js";

const KEYS =
  "Click a card to play it or pick it, then a button or a place that lights up. " +
  "Tab and the arrow keys move about, Enter or Space clicks, and Escape puts the cards back.";

const isWide = ([text, face]) => text.length > (face.svg ? 2 : 3);

/** One block of the rules: text, a heading, an item of a list or a row of a table. */
function ruleBlock({ kind, indent, text }) {
  const words = kind === "item" ? text.replace(/^[-*]/, "•") : text;
  const block = h(kind === "heading" ? "h3" : `p.lms-rules-${kind}`, {}, words);
  block.style.marginLeft = `${indent}ch`;
  return block;
}

export const mount = (element, send) => new Table(element, send);

class Table {
  shown = null;
  fresh = new Set(); // what came to its place since this player last had the turn
  opened = new Set(); // the stacked piles that the player has spread out
  order = "in order";
  message = "";
  isConnected = true;
  isCovered = false;
  busyWith = null; // the version of the table for which a message is on its way

  constructor(element, send) {
    this.send = send;
    this.drawn = h("div.lms-layout");
    this.dialog = h("dialog.lms-dialog");
    // A screen reader announces changes only in an element that stays.
    this.announcer = h("div.lms-unseen", { role: "status" });
    // A click anywhere on the table gives it the keys, which a notebook would otherwise take.
    const attributes = { tabindex: -1, onkeydown: (event) => this.onKey(event) };
    this.root = h("div.lms-table", attributes, this.drawn, this.dialog, this.announcer);
    this.noteReply = dropSecondClicks(this.root);
    // It watches an element with no height, as fitting changes the table's own.
    const ruler = this.root.appendChild(h("div"));
    new ResizeObserver(() => requestAnimationFrame(() => fit(this.root))).observe(ruler);
    element.append(this.root);
  }

  show(shown) {
    const old = this.shown;
    this.shown = shown;
    this.isCovered = false;
    if (shown.version === old?.version && shown.seat === old.seat) {
      shown.faces = { ...old.faces, ...shown.faces };
      this.choice.shown = shown;
      this.announce(shown.hint?.offer ? `Hint: ${shown.hint.offer.label}` : shown.notice);
      return this.draw();
    }
    const news = shown.log.filter((each) => each.number > (old?.log.at(-1)?.number ?? 0));
    const had = contentsOf(old && news.length ? old : shown);
    const kept = old?.controls || !news.length ? [] : this.fresh;
    this.fresh = new Set([...kept, ...[...contentsOf(shown)].filter((each) => !had.has(each))]);
    this.choice = new Choice(shown, this);
    this.message = "";
    if (this.busyWith) this.noteReply();
    this.busyWith = null;
    this.draw(true);
    const told = news.slice(-5).map(({ seat, text }) => `${shown.names[seat]}: ${text}.`);
    const turn = shown.ending?.text ?? (shown.controls ? `Your turn. ${shown.turn}` : "");
    this.announce([...told, shown.notice, turn].join(" "));
  }

  setConnected(isConnected) {
    if (isConnected === this.isConnected) return;
    this.isConnected = isConnected;
    this.busyWith = null;
    if (this.shown) this.say("");
  }

  /** Hide the table behind one button, until the next `show`. */
  cover(label, uncover) {
    const refocus = followFocus(this.root);
    this.noteReply();
    this.isCovered = true;
    this.announce(label);
    const ask = button("uncover", label, uncover, true);
    this.drawn.replaceChildren(h("div.lms-cover", { "data-key": "cover", tabindex: -1 }, ask));
    refocus();
  }

  announce(text) {
    this.announcer.textContent = text;
  }

  say = (message) => {
    this.message = capitalized(message);
    this.announce(this.message);
    this.draw();
  };

  /** Send a message, unless one is on its way. Give the reply, or nothing if it was refused. */
  ask = async (message) => {
    const { version } = this.shown;
    if (this.busyWith === version) return null;
    if (this.message) this.say("");
    this.busyWith = version;
    const lost = () => ({ refused: "That did not reach the game. Try again." });
    const reply = await this.send({ ...message, version }).catch(lost);
    if (version !== this.shown.version) return null;
    // After a move, nothing more is sent until the table that it leads to has come.
    if (reply.refused || ["hint", "arrange"].includes(message.type)) this.busyWith = null;
    if (reply.refused) this.say(reply.refused);
    return reply.refused ? null : reply;
  };

  onKey(event) {
    if (this.dialog.open) return;
    if (event.key === "Escape") this.choice?.clear();
    else if (event.key === " " && event.target.matches("[tabindex='-1']:not(button)")) {
      event.preventDefault(); // or the page would scroll
    } else steer(this.root, event);
  }

  draw = (isNew = false) => {
    if (this.isCovered) return;
    const [slide, refocus] = [followCards(this.root), followFocus(this.root)];
    const layout = `${this.order} ${JSON.stringify(this.choice.draft)}`;
    this.root.dataset.version = this.shown.version;
    this.root.toggleAttribute("data-own-turn", Boolean(this.shown.controls));
    this.root.toggleAttribute("data-wide-faces", Object.entries(this.shown.faces).some(isWide));
    this.drawn.replaceChildren(
      this.header(),
      h("div.lms-seats", {}, opponents(this)),
      h("section.lms-felt", { "aria-label": "Table" }, felt(this)),
      h("aside.lms-log", { "aria-label": "Latest moves" }, this.log()),
      this.dock(),
    );
    const haveCardsMoved = isNew || layout !== this.layout;
    if (haveCardsMoved) fit(this.root);
    else fan(this.root);
    refocus();
    if (haveCardsMoved) slide(this.shown.log.at(-1)?.seat);
    this.layout = layout;
  };

  header() {
    const { title, controls, can_hint, can_undo, people } = this.shown;
    const asking = (type, isAllowed) => button(type, type, isAllowed && (() => this.ask({ type })));
    return h(
      "header.lms-header",
      {},
      h("h2", {}, title),
      can_hint && asking("hint", Boolean(controls)),
      people === 1 && asking("undo", can_undo),
      button("moves", "moves", () => this.openMoves()),
      button("rules", "rules", () => this.openRules()),
    );
  }

  dock() {
    const { shown } = this;
    const order = shown.orders.find((each) => each.name === this.order) ?? shown.orders[0];
    const sort = () => {
      this.order = shown.orders[(shown.orders.indexOf(order) + 1) % shown.orders.length].name;
      this.draw();
    };
    const message = this.isConnected ? this.message : "The connection is lost. Trying again…";
    return h(
      "section.lms-dock",
      { "aria-label": "Your seat", "data-key": "dock", tabindex: -1 },
      shown.notice && h("p.lms-notice", {}, shown.notice),
      message && h("p.lms-refusal", {}, message),
      shown.ending && ending(this),
      !shown.ending && !message && (hint(this) ?? prompt(this)),
      !shown.ending && h("div.lms-actions", {}, actions(this)),
      hand(this, order),
      h(
        "div.lms-own",
        { "data-seat": shown.seat },
        badge(this, shown.seat),
        shown.orders.length > 1 && button("sort", `sort: ${order.name}`, sort),
      ),
    );
  }

  log() {
    const { log, names } = this.shown;
    const entry = ({ seat, text }) => h("li", {}, h("b", {}, h("bdi", {}, names[seat])), " ", text);
    return h("ol", { reversed: true }, log.toReversed().map(entry));
  }

  open(title, ...contents) {
    const close = button("close", "close", () => this.dialog.close());
    this.dialog.setAttribute("aria-label", title);
    this.dialog.replaceChildren(h("div", {}, h("header", {}, h("h2", {}, title), close), contents));
    this.dialog.showModal();
  }

  openRules() {
    const paragraphs = this.shown.rules.map(ruleBlock);
    this.open(`Rules of ${this.shown.title}`, paragraphs, h("p.lms-keys", {}, KEYS));
  }

  /** Show the log, and a box for any move that is easier typed than clicked. */
  openMoves() {
    const box = h("input", { "aria-label": "Type a move", placeholder: "Type a move" });
    const play = () => {
      this.dialog.close();
      if (box.value.trim()) this.ask({ type: "typed", text: box.value });
    };
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // or it would also click the button that gets the focus back
      play();
    });
    const typing = this.shown.controls && h("p.lms-joined", {}, box, button("typed", "play", play));
    this.open("Moves", typing, this.log());
  }
}
