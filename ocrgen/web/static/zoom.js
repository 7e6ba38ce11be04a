// Zooming and panning a picture in an SVG: by wheel, drag, pinch, double click, buttons and keys.

const STEP = Math.SQRT2;
const LARGEST = 32; // screen pixels to one of the picture's
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Zoom {
  #frame;
  #report;
  #size = { width: 1, height: 1 };
  #view = null; // { scale, x, y }, with the picture's pixel that is in the middle; null fits the frame
  #pointers = new Map();

  /** `report` is given the scale after each drawing, and whether the user changed it. */
  constructor(frame, report) {
    [this.#frame, this.#report] = [frame, report];
    new ResizeObserver(() => this.#draw()).observe(frame);
    const on = (name, listener) => frame.addEventListener(name, listener, { passive: false });
    on("wheel", (event) => {
      event.preventDefault();
      // A pinch on a trackpad comes as small turns of the wheel, with Ctrl.
      this.by(2 ** clamp(-event.deltaY / (event.ctrlKey ? 70 : 240), -0.5, 0.5), event);
    });
    on("dblclick", (event) => (this.#view ? this.fit() : this.to(Math.max(1, 2 * this.#fitting), event)));
    on("pointerdown", (event) => event.button === 0 && this.#pointers.set(event.pointerId, event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => this.#pointers.delete(event.pointerId));
  }

  /** The view as the address holds it: "scale,x,y", or "" for the whole picture. */
  get text() {
    const { scale, x, y } = this.#view ?? {};
    return this.#view ? [Number(scale.toPrecision(4)), Number(x.toFixed(1)), Number(y.toFixed(1))].join() : "";
  }

  show({ width, height }, text) {
    const [scale, x = width / 2, y = height / 2] = text.split(",").map(Number);
    this.#size = { width, height };
    this.#view = scale > 0 && Number.isFinite(scale + x + y) ? { scale: Math.min(scale, LARGEST), x, y } : null;
    this.#draw();
  }

  fit() {
    this.#view = null;
    this.#draw(true);
  }

  /** The pixel at `point` on the screen, by default the middle one, stays where it is. */
  to(wanted, point) {
    const { left, top, width, height } = this.#frame.getBoundingClientRect();
    const [across, down] = point ? [point.clientX - left - width / 2, point.clientY - top - height / 2] : [0, 0];
    const old = this.#shown;
    if (wanted <= this.#fitting && this.#fitting < 1) return this.fit();
    const scale = clamp(wanted, Math.min(1, this.#fitting), Math.max(LARGEST, this.#fitting));
    const shift = 1 / old.scale - 1 / scale;
    this.#view = { scale, x: old.x + across * shift, y: old.y + down * shift };
    this.#draw(true);
  }

  by(factor, point) {
    this.to(this.#shown.scale * factor, point);
  }

  /** Moves the picture by screen pixels. */
  pan(across, down) {
    if (!this.#view) return;
    const { scale, x, y } = this.#shown;
    this.#view = { scale, x: x - across / scale, y: y - down / scale };
    this.#draw(true);
  }

  /** What each key does, and the button that names it. */
  actions = {
    "+": () => this.by(STEP),
    "=": () => this.by(STEP),
    "-": () => this.by(1 / STEP),
    0: () => this.fit(),
    1: () => this.to(1),
  };

  get #fitting() {
    const { width, height } = this.#frame.getBoundingClientRect();
    return Math.min(width / this.#size.width, height / this.#size.height);
  }

  /** The view, kept on the picture. */
  get #shown() {
    const { x, y } = this.#view ?? {};
    const scale = this.#view ? Math.max(this.#view.scale, Math.min(1, this.#fitting)) : this.#fitting;
    const frame = this.#frame.getBoundingClientRect();
    const middle = (wanted, side) => {
      const [half, whole] = [frame[side] / scale / 2, this.#size[side]];
      return this.#view && 2 * half < whole ? clamp(wanted, half, whole - half) : whole / 2;
    };
    return { scale, x: middle(x, "width"), y: middle(y, "height") };
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((one) => one !== event);
    if (!other) return this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    const distance = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
    this.by(distance(event) / distance(last), other);
  }

  #draw(byUser = false) {
    const { width, height } = this.#frame.getBoundingClientRect();
    if (!width || !height) return;
    const { scale, x, y } = this.#shown;
    // The corner lies on a whole screen pixel, or 1:1 would be blurred.
    const [left, top] = [Math.round(x * scale - width / 2), Math.round(y * scale - height / 2)];
    this.#frame.setAttribute("viewBox", [left, top, width, height].map((length) => length / scale).join(" "));
    this.#frame.classList.toggle("zoomed", Boolean(this.#view));
    this.#frame.classList.toggle("pixels", Boolean(this.#view) && scale >= 4);
    this.#frame.style.setProperty("--scale", scale);
    this.#report(scale, byUser);
  }
}
