// Streamlit sends a box's text only when it loses the focus, so its own shortcut would act on the old value.
// While a box has the focus, Enter and Ctrl+Enter are handled here: the text is sent first, and then the press.
if (!window.adjudicatorKeys) {
  window.adjudicatorKeys = true;
  const TIME_TO_SEND_THE_TEXT = 40;

  const mainButtonOf = (box) => {
    const prompt = box.closest('[class*="st-key-prompt-"]');
    if (!prompt) return null;
    const buttons = `[class*="st-key-do-${prompt.className.match(/st-key-prompt-([0-9a-f]+)/)[1]}-"] button`;
    const main = document.querySelector(`${buttons}[kind="primary"]`);
    return main || (box.closest('[class*="-submits"]') && document.querySelector(buttons));
  };

  addEventListener("keydown", (event) => {
    const box = event.target;
    if (event.key !== "Enter" || event.isComposing || !box.matches("input, textarea")) return;
    const shortcut = event.ctrlKey || event.metaKey;
    const form = box.closest('[data-testid="stForm"]');
    // With the intent box empty, the shortcut takes the next step as it does anywhere else.
    if (form ? !(shortcut && box.value.trim()) : !(shortcut || box.closest('[class*="-submits"]'))) return;

    event.preventDefault();
    event.stopImmediatePropagation();
    box.blur();
    setTimeout(() => {
      const button = form ? form.querySelector('[data-testid="stFormSubmitButton"] button') : mainButtonOf(box);
      button?.click();
      box.focus();
    }, TIME_TO_SEND_THE_TEXT);
  }, true);

  // A phone then shows its keypad.
  addEventListener("pointerdown", (event) => {
    if (event.target.matches('[class*="st-key-field-"][class*="-number"] input')) event.target.inputMode = "numeric";
  }, true);
}
