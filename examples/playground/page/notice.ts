import { element, setText } from "./dom";

/** Milliseconds: long enough to read a line. */
const REFUSAL_TIME = 4000;

/** The line under a scene. It shows the first that it has of a refusal, a message, help with keys, and the prompt. */
export class Notice {
  readonly element = element("p", { className: "notice", role: "status" });
  readonly #prompt: string;
  #refusal = "";
  #message = "";
  #help = "";
  #timer: number | undefined;

  constructor(prompt: string) {
    this.#prompt = prompt;
    this.#show();
  }

  notify(message: string): void {
    if (message === this.#message) return;
    this.#message = message;
    this.refuse("");
  }

  refuse(reason: string): void {
    this.#refusal = reason;
    clearTimeout(this.#timer);
    if (reason) this.#timer = window.setTimeout(() => this.refuse(""), REFUSAL_TIME);
    this.#show();
  }

  offerHelp(help: string): void {
    this.#help = help;
    this.#show();
  }

  #show(): void {
    const news = this.#refusal || this.#message;
    setText(this.element, news || this.#help || this.#prompt);
    this.element.classList.toggle("news", news !== "");
  }
}
