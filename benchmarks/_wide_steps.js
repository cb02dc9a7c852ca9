// Each resolves to seconds by the page's own clock, from the input to the frame with its result.
() => {
  const PATIENCE_MS = 60_000;
  // This task is the first after the frame. A timer would wait behind any worker's message.
  const frame = () =>
    new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })));
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => !each.disabled && each.checkVisibility());

  async function shown(selector, start = performance.now()) {
    while (!visible(selector).length) {
      if (performance.now() - start > PATIENCE_MS) throw new Error(`${selector} never showed.`);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    await frame();
    return (performance.now() - start) / 1000;
  }

  window.wide = {
    // `draw`, from 0 to 1, picks among the controls that can be used.
    async tap([controls, result, draw]) {
      await shown(controls);
      const found = visible(controls), control = found[Math.floor(draw * found.length)];
      const start = performance.now();
      control.focus({ preventScroll: true });
      control.click();
      return shown(result, start);
    },
    type([selector, text, result]) {
      const field = document.querySelector(selector), start = performance.now();
      field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      return shown(result, start);
    },
  };
}
