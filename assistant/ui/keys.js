// Streamlit sends a box's text only when it loses the focus, so its own shortcut would act on the old value.
// While a box has the focus, Enter and Ctrl+Enter are handled here: the text is sent first, and then the press.
if (!window.adjudicatorKeys) {
  window.adjudicatorKeys = true;
  const TIME_TO_SEND_THE_TEXT = 40;

  // The main button beside the box, or else the only kind there is, or else that of the prompt whose popover this is.
  const mainButtonOf = (box) => {
    const near = box?.closest('[class*="st-key-prompt-"]');
    if (!near) return null;
    const buttons = `[class*="st-key-do-${near.className.match(/st-key-prompt-([0-9a-f]+)/)[1]}-"] button`;
    const main = `${buttons}[kind="primary"]`;
    const submits = near.querySelector('[class*="-submits"]');
    return near.querySelector(main) || (submits && near.querySelector(buttons)) || document.querySelector(main);
  };

  // A drop-down that is being typed into shows a value that has not been chosen yet.
  const isHalfChosen = (box) => box.matches('[role="combobox"][aria-expanded="true"]') && box.value !== "";
  const openMenu = () => document.querySelector('[data-testid="stPopoverBody"]');

  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const sendThenPress = (box, findButton) => {
    box.blur();
    setTimeout(() => {
      findButton()?.click();
      box.focus();
    }, TIME_TO_SEND_THE_TEXT);
  };

  addEventListener("keydown", (event) => {
    // Escape would shut a menu on unsent text, so the first one only leaves the box.
    if (event.key === "Escape" && event.target.matches('input:not([role="combobox"]), textarea') && openMenu()) {
      swallow(event);
      event.target.blur();
      return;
    }
    if (event.key !== "Enter" || event.isComposing) return;
    const box = event.target;
    const shortcut = event.ctrlKey || event.metaKey;
    const form = box.closest('[data-testid="stForm"]');

    if (!box.matches("input, textarea")) {
      // The shortcut must not reach the ruling behind an open menu.
      if (!shortcut || !openMenu()) return;
      swallow(event);
      mainButtonOf(openMenu().querySelector('[class*="st-key-prompt-"]'))?.click();
    } else if (form) {
      // With the intent box empty, the shortcut takes the next step as it does anywhere else.
      if (!shortcut || !box.value.trim()) return;
      swallow(event);
      sendThenPress(box, () => form.querySelector('[data-testid="stFormSubmitButton"] button'));
    } else if (shortcut && isHalfChosen(box)) {
      // It only chooses, so that the GM sees what follows from that before confirming.
      swallow(event);
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
    } else if (shortcut || box.closest('[class*="-submits"]')) {
      swallow(event);
      sendThenPress(box, () => mainButtonOf(box));
    }
  }, true);

  // A click does nothing if it throws away a half-made choice, or is the second of two and so may be on another row.
  let abandonsAChoice = false;
  addEventListener("pointerdown", () => { abandonsAChoice = isHalfChosen(document.activeElement); }, true);
  addEventListener("click", (event) => {
    const unmeant = event.detail > 1 || (event.detail === 1 && abandonsAChoice);
    if (unmeant && event.target.closest('[class*="st-key-do-"]')) swallow(event);
  }, true);

  // Streamlit drops a box's text if the change of page overtakes it.
  let leavesABox = false;
  addEventListener("pointerdown", () => { leavesABox = document.activeElement.matches("input, textarea"); }, true);
  addEventListener("click", (event) => {
    const link = event.target.closest('a[data-testid$="NavLink"]');
    if (!link || !leavesABox || event.ctrlKey || event.metaKey) return;
    leavesABox = false;
    swallow(event);
    setTimeout(() => link.click(), 2 * TIME_TO_SEND_THE_TEXT);
  }, true);

  // A phone then shows its keypad.
  addEventListener("pointerdown", (event) => {
    if (event.target.matches('[class*="st-key-field-"][class*="-number"] input')) event.target.inputMode = "numeric";
  }, true);
}
