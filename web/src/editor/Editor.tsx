/** The text editor, which is CodeMirror in a React component. */

import { setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { isCodeType } from "../markdown/languages";
import type { LineRange } from "../navigation/urls";
import { citedLinesSlot, editorExtensions, markCitedLines } from "./extensions";
import { TextBuffer } from "./TextBuffer";

/** An error to underline, on a line that is counted from 1. */
export type Problem = { line: number; message: string };

type SharedProps = {
  /** The item that the text belongs to, from which its links are resolved. */
  itemId: string;
  label: string;
  /** Anything but code is edited as Markdown. */
  contentType?: string;
  placeholder?: string;
  /** The lines to mark. */
  citedLines?: LineRange | null;
  /** Null clears the underline. Leave it out if the text is never checked. */
  problem?: Problem | null;
};

type EditorProps = SharedProps & {
  text: string;
  /** Without it, the text can only be read. */
  onChange?: (text: string) => void;
};

/** An editor for a text that its parent holds. It hands over the whole text at each key, so it is for short ones. */
export function Editor({ text, onChange, ...shared }: EditorProps) {
  const [held, setHeld] = useState(() => ({ itemId: shared.itemId, buffer: new TextBuffer(text) }));
  if (held.itemId !== shared.itemId) setHeld({ itemId: shared.itemId, buffer: new TextBuffer(text) });
  const { buffer } = held;
  const reportEdit = useEffectEvent(() => onChange?.(buffer.text()));
  useEffect(() => buffer.edits.subscribe(() => reportEdit()), [buffer]);
  useEffect(() => buffer.replace(text), [buffer, text]);
  return <BufferEditor {...shared} buffer={buffer} readOnly={!onChange} />;
}

type BufferEditorProps = SharedProps & { buffer: TextBuffer; readOnly?: boolean };

/** An editor for the Markdown or code in a buffer. It is not rendered again for a key. */
export function BufferEditor(props: BufferEditorProps) {
  const { buffer, itemId, label, contentType = "", placeholder = "", readOnly = false, citedLines, problem } = props;
  const container = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const codeType = isCodeType(contentType) ? contentType : null;
  const first = citedLines?.first ?? 0;
  const last = citedLines?.last ?? 0;
  const extensions = useMemo(
    () => editorExtensions({ itemId, label, codeType, placeholder, readOnly }),
    [itemId, label, codeType, placeholder, readOnly],
  );
  const open = useEffectEvent((shown: TextBuffer, parent: HTMLElement) => {
    editor.current = shown.open(parent, extensions);
    markLines(editor.current, { first, last });
  });

  useEffect(() => {
    if (container.current) open(buffer, container.current);
    return () => buffer.close();
  }, [buffer]);

  useEffect(() => buffer.configure(extensions), [buffer, extensions]);

  useEffect(() => {
    if (editor.current) markLines(editor.current, { first, last });
  }, [first, last]);

  useEffect(() => {
    if (editor.current && problem !== undefined) showProblem(editor.current, problem);
  }, [problem]);

  return <div ref={container} className={codeType ? "editor code" : "editor"} />;
}

/** Mark some lines. */
function markLines(view: EditorView, lines: LineRange) {
  view.dispatch({ effects: citedLinesSlot.reconfigure(markCitedLines(lines)) });
}

/** Underline a problem's line, or the nearest line that there is. Null clears the underline. */
function showProblem(view: EditorView, problem: Problem | null) {
  if (!problem) {
    view.dispatch(setDiagnostics(view.state, []));
    return;
  }
  const lineNumber = Math.min(Math.max(problem.line, 1), view.state.doc.lines);
  const { from, to } = view.state.doc.line(lineNumber);
  view.dispatch(setDiagnostics(view.state, [{ from, to, severity: "error", message: problem.message }]));
}
