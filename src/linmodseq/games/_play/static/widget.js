// The anywidget host. It follows the other modules in one file, so it uses `mount` as is.

function render({ model, el }) {
  const waiting = new Map();
  const send = (message) =>
    new Promise((resolve) => {
      const id = Math.random().toString(36); // every view of the widget hears every reply
      waiting.set(id, resolve);
      model.send({ id, message });
    });
  model.on("msg:custom", ({ id, reply }) => {
    waiting.get(id)?.(reply);
    waiting.delete(id);
  });

  const table = mount(el, send);

  // Jupyter's keys, such as x to cut the cell, stay out of the table; only saving gets through.
  // Jupyter obeys this attribute only on the element with the focus, and may hear a key before it.
  const onKey = ({ target, key, ctrlKey, metaKey }) => {
    if (!el.contains(target)) return;
    const isSaving = (ctrlKey || metaKey) && key.toLowerCase() === "s";
    target.toggleAttribute("data-lm-suppress-shortcuts", !isSaving);
  };
  addEventListener("keydown", onKey, true);

  // People who share the screen each ask to see their cards, once the last has looked away.
  let seat = null;
  const uncover = () => {
    seat = model.get("shown").seat;
    show();
  };
  const show = () => {
    const shown = model.get("shown");
    if (shown.people === 1 || shown.seat === seat) return table.show(shown);
    seat = null;
    table.cover(`Show the cards of ${shown.names[shown.seat]}`, uncover);
  };
  model.on("change:shown", show);
  show();
  return () => removeEventListener("keydown", onKey, true);
}

export default { render };
