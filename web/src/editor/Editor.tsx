/** The text editor, which is CodeMirror in a React component. */

import { setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import { isCodeType } from "../markdown/languages";
import type { LineRange } from "../navigation/urls";
import { citedLinesSlot, editorExtensions, externalChange, markCitedLines } from "./extensions";

/** An error to underline, on a line that is counted from 1. */
export type Problem = { line: number; message: string };

type EditorProps = {
  /** The item that the text belongs to, from which its links are resolved. */
  itemId: string;
  label: string;
  text: string;
  /** Anything but code is edited as Markdown. */
  contentType?: string;
  placeholder?: string;
  /** The lines to mark and bring into view. */
  citedLines?: LineRange | null;
  /** Null clears the underline. Leave it out if the text is never checked. */
  problem?: Problem | null;
  /** Without it, the text can only be read. */
  onChange?: (text: string) => void;
};

/** An editor for Markdown or code. It keeps its cursor and what can be undone when `text` changes from outside. */
export function Editor(props: EditorProps) {
  const { itemId, label, text, contentType = "", placeholder = "", citedLines, problem, onChange } = props;
  const container = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const codeType = isCodeType(contentType) ? contentType : null;
  const readOnly = !onChange;
  const first = citedLines?.first ?? 0;
  const last = citedLines?.last ?? 0;
  const onEdit = useEffectEvent((edited: string) => onChange?.(edited));
  const showCitedLines = useEffectEvent((view: EditorView) => showLines(view, { first, last }));
  const currentText = useEffectEvent(() => text);

  useEffect(() => {
    const extensions = editorExtensions({ itemId, label, codeType, placeholder, readOnly, onEdit });
    const view = new EditorView({ parent: container.current ?? undefined, doc: currentText(), extensions });
    showCitedLines(view);
    editor.current = view;
    return () => view.destroy();
  }, [itemId, label, codeType, placeholder, readOnly]);

  useEffect(() => {
    if (editor.current) showLines(editor.current, { first, last });
  }, [first, last]);

  useEffect(() => {
    if (editor.current) replaceText(editor.current, text);
  }, [text]);

  useEffect(() => {
    if (editor.current && problem !== undefined) showProblem(editor.current, problem);
  }, [problem]);

  return <div ref={container} className={codeType ? "editor code" : "editor"} />;
}

/** Mark some lines. If the text has the first, put the cursor there and bring it to the middle of the view. */
function showLines(view: EditorView, lines: LineRange) {
  view.dispatch({ effects: citedLinesSlot.reconfigure(markCitedLines(lines)) });
  if (lines.first < 1 || lines.first > view.state.doc.lines) return;
  const line = view.state.doc.line(lines.first);
  view.dispatch({ selection: { anchor: line.from }, effects: EditorView.scrollIntoView(line.from, { y: "center" }) });
}

/** Give the editor a text that was not typed in it. Only what differs is replaced, so the cursor stays where it was. */
function replaceText(view: EditorView, text: string) {
  const before = view.state.doc.toString();
  const after = text.replace(/\r\n?/g, "\n");
  if (before === after) return;
  const annotations = [externalChange.of(true), Transaction.addToHistory.of(false)];
  view.dispatch({ changes: smallestChange(before, after), annotations });
}

/** Return the one replacement that turns a text into another and leaves their common start and end alone. */
function smallestChange(before: string, after: string): ChangeSpec {
  const shorterLength = Math.min(before.length, after.length);
  let commonStart = 0;
  while (commonStart < shorterLength && before[commonStart] === after[commonStart]) {
    commonStart += 1;
  }
  let commonEnd = 0;
  while (commonStart + commonEnd < shorterLength && before.at(-1 - commonEnd) === after.at(-1 - commonEnd)) {
    commonEnd += 1;
  }
  const insert = after.slice(commonStart, after.length - commonEnd);
  return { from: commonStart, to: before.length - commonEnd, insert };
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
