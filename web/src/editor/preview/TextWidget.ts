/** A few characters that stand for some markup. */

import { WidgetType } from "@codemirror/view";

/** The widget that shows a text with a class. A click on it is the editor's, as one on any text is. */
export class TextWidget extends WidgetType {
  readonly text: string;
  readonly className: string;

  constructor(text: string, className: string) {
    super();
    this.text = text;
    this.className = className;
  }

  eq(other: TextWidget): boolean {
    return other.text === this.text && other.className === this.className;
  }

  toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.className = this.className;
    element.textContent = this.text;
    return element;
  }

  ignoreEvent(): boolean {
    return false;
  }
}
