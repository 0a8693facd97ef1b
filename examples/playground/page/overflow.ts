/** In pixels: less than this is only padding. */
const SLACK = 8;

/** Marks each part of a scene that has more to scroll down to, since many browsers hide their scroll bars. */
export function markOverflow(main: HTMLElement): void {
  for (const part of main.querySelectorAll(".view, .panel, aside, .notice")) {
    part.classList.toggle("has-more", part.scrollHeight - part.clientHeight - part.scrollTop > SLACK);
  }
}
