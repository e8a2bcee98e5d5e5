import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useEffectEvent, useRef } from "react";
import { languageOf } from "./languages";
import type { Lines } from "./Markdown";
import { wiki } from "./wiki";

type Props = {
  id: string;
  label: string;
  text: string;
  /** A content type. Anything but code is edited as Markdown. */
  type?: string;
  hint?: string;
  lines?: Lines | null;
  problem?: { line: number; message: string } | null;
  /** Without it, the text can only be read. */
  onChange?: (text: string) => void;
};

const NONCE = document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "";
const fromOutside = Annotation.define<boolean>();

/** Left to itself, Chromium styles what is typed over a selection inline, which the content security policy refuses. */
const typingOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.readOnly || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export function Editor({ id, label, text, type = "", hint = "", lines, problem, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const [isCode, readOnly, [first, last]] = [type.startsWith("text/x-"), !onChange, lines ?? [0, 0]];
  const language = isCode ? type : "";
  const changed = useEffectEvent((now: string) => onChange?.(now));
  const current = useEffectEvent(() => text);

  useEffect(() => {
    const cited = EditorView.decorations.of(({ state: { doc } }) => {
      const numbers = Array.from({ length: first && Math.min(last, doc.lines) - first + 1 }, (_, n) => first + n);
      return Decoration.set(numbers.map((n) => Decoration.line({ class: "cited" }).range(doc.line(n).from)));
    });
    const prose = [markdown({ base: markdownLanguage, codeLanguages: languageOf }), wiki(id), EditorView.lineWrapping];
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: current(),
      extensions: [
        isCode ? [lineNumbers(), languageOf(language) ?? []] : prose,
        [history(), keymap.of([...defaultKeymap, ...historyKeymap]), syntaxHighlighting(classHighlighter), cited],
        typingOver,
        [placeholder(hint), EditorState.readOnly.of(readOnly), EditorView.cspNonce.of(NONCE)],
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", spellcheck: String(!isCode) }),
        EditorView.updateListener.of((update) => {
          const typed = update.transactions.some((each) => each.docChanged && !each.annotation(fromOutside));
          if (typed) changed(update.state.doc.toString());
        }),
      ],
    });
    if (first > 0 && first <= view.state.doc.lines) {
      view.dispatch({ effects: EditorView.scrollIntoView(view.state.doc.line(first).from, { y: "center" }) });
    }
    editor.current = view;
    return () => view.destroy();
  }, [id, label, language, hint, isCode, readOnly, first, last]);

  useEffect(() => {
    // Only what differs is replaced, so that the cursor stays where it was.
    const [old, now] = [editor.current?.state.doc.toString() ?? "", text.replace(/\r\n?/g, "\n")];
    if (old === now) return;
    let [from, same] = [0, 0];
    while (from < old.length && old[from] === now[from]) from++;
    while (from + same < Math.min(old.length, now.length) && old.at(-1 - same) === now.at(-1 - same)) same++;
    const changes = { from, to: old.length - same, insert: now.slice(from, now.length - same) };
    const annotations = [fromOutside.of(true), Transaction.addToHistory.of(false)];
    editor.current?.dispatch({ changes, annotations });
  }, [text]);

  useEffect(() => {
    const view = editor.current;
    if (!view || problem === undefined) return;
    const { from, to } = view.state.doc.line(Math.min(Math.max(problem?.line ?? 1, 1), view.state.doc.lines));
    view.dispatch(
      setDiagnostics(view.state, problem ? [{ from, to, severity: "error", message: problem.message }] : []),
    );
  }, [problem]);

  return <div ref={parent} className={isCode ? "editor code" : "editor"} />;
}
