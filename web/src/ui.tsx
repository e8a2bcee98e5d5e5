/** The small pieces that every view uses. */

import type { UseQueryResult } from "@tanstack/react-query";
import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: { icon: LucideIcon; label: string } & ComponentProps<"button">) {
  return (
    <button type="button" className="icon" aria-label={label} title={label} {...rest}>
      <Icon size={16} aria-hidden />
    </button>
  );
}

export function Button({ icon: Icon, children, ...rest }: { icon?: LucideIcon } & ComponentProps<"button">) {
  return (
    <button type="button" {...rest} className={`button ${rest.className ?? ""}`}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}

type Loading<Data> = Pick<UseQueryResult<Data>, "data" | "error"> & { refetch: () => unknown };

/** Data that has once arrived stays on show while the server is away. */
export function Loaded<Data>({ query, children }: { query: Loading<Data>; children: (data: Data) => ReactNode }) {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <p className="loading">Loading…</p>;
  return (
    <Empty title="That did not work">
      <p>{query.error.message}</p>
      <Button onClick={() => query.refetch()}>Try again</Button>
    </Empty>
  );
}

export function Page({
  title,
  about,
  tools,
  children,
}: {
  title: string;
  about: string;
  tools?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="scroll" tabIndex={-1}>
      <div className="page">
        <header>
          <div>
            <h1>{title}</h1>
            <p className="faint">{about}</p>
          </div>
          {tools}
        </header>
        {children}
      </div>
    </div>
  );
}

export function Section({ title, tools, children }: { title: string; tools?: ReactNode; children: ReactNode }) {
  return (
    <section className="section" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Dialog({ label, onClose, children }: { label: string; onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [before] = useState(() => document.activeElement as HTMLElement | null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.focus();
  }, []);
  // Once it has left the page. Closing it just before gives back the focus in Chromium, but not the cursor.
  useEffect(
    () => () => {
      if (document.activeElement === document.body) before?.focus({ preventScroll: true });
    },
    [before],
  );
  return (
    <dialog ref={dialog} aria-label={label} onCancel={onClose} onClose={onClose} closedby="any">
      {children}
    </dialog>
  );
}

export function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}) {
  return (
    <fieldset className="choice" aria-label={props.label}>
      {(Object.keys(props.options) as Value[]).map((option) => (
        <button key={option} type="button" aria-pressed={option === props.value} onClick={() => props.onChange(option)}>
          {props.options[option]}
        </button>
      ))}
    </fieldset>
  );
}

/** A ref for a field to be typed in as it appears. An inline ref would take the focus again at every render. */
export function takeFocus(input: HTMLInputElement | null) {
  input?.focus();
}

/** One line that is saved on Enter or on leaving it, unless Escape drops it. If `attempt` fails, the text comes back. */
export function Field({
  value,
  onSave,
  ...rest
}: { value: string; onSave: (text: string) => unknown } & ComponentProps<"input">) {
  const [typed, setTyped] = useState<string | null>(null);
  const save = async () => {
    setTyped(null);
    const saving = typed !== null && typed !== value && onSave(typed);
    if (saving instanceof Promise && !(await saving)) setTyped((since) => since ?? typed);
  };
  return (
    <input
      {...rest}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === "Enter") void save();
        if (event.key === "Escape") setTyped(null);
      }}
      onBlur={save}
    />
  );
}

export function useSettled<Value>(value: Value, ms: number) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}
