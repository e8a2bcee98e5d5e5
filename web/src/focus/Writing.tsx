import { useEffect } from "react";
import { call, type Item } from "../api";
import { attempt, tell } from "../notices";
import { focusText } from "../router";
import { useShared } from "../stored";
import { Diff } from "../text/Diff";
import { Editor } from "../text/Editor";
import { type Lines, Markdown } from "../text/Markdown";
import { Button } from "../ui";
import { nameOf } from "../words";
import { Draft, type Part } from "./drafts";

type Props = { item: Item; part: Part };

/** An item's content or notes, saved as they are typed. */
export function Writing({ item, part, reading, lines }: Props & { reading?: boolean; lines?: Lines | null }) {
  const draft = Draft.of(item.id, part);
  const typed = useShared(draft.typed);
  const trouble = useShared(draft.trouble);
  const text = typed?.text ?? item[part];
  return (
    <>
      <Unsaved item={item} part={part} />
      {reading && <Markdown text={text} from={item.id} lines={lines} />}
      {/* It stays while the text is read, and keeps its cursor and what can be undone. */}
      <div hidden={reading}>
        <Editor
          id={item.id}
          label={part === "notes" ? "Your notes" : "Content"}
          hint={part === "notes" ? "Your notes. They stay when the source changes." : "Write, and type [[ to link."}
          text={text}
          type={part === "content" ? item.content_type : undefined}
          lines={lines}
          onChange={(now) => draft.type(item, part, now)}
        />
      </div>
      <p className="saved">{typed ? (trouble ? "Not saved" : "Saving…") : text && "Saved"}</p>
    </>
  );
}

/** A note's title, saved on leaving it. */
export function Title({ item }: { item: Item }) {
  const draft = Draft.of(item.id, "title");
  useEffect(() => () => draft.save(), [draft]);
  return (
    <>
      <input
        id="title"
        className="bare title"
        aria-label="Title"
        placeholder="Untitled"
        autoComplete="off"
        value={useShared(draft.typed)?.text ?? item.title}
        onChange={(event) => draft.type(item, "title", event.target.value)}
        onBlur={() => draft.save()}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
          event.preventDefault();
          if (event.key === "Escape") draft.discard();
          focusText();
        }}
      />
      <Unsaved item={item} part="title" />
    </>
  );
}

/** Why a draft has not been saved, and in a conflict, the ways out. */
function Unsaved({ item, part }: Props) {
  const draft = Draft.of(item.id, part);
  const [typed, trouble] = [useShared(draft.typed), useShared(draft.trouble)];
  if (!typed || !trouble) return null;
  if (!trouble.conflict)
    return (
      <p className="alert" role="alert">
        Not saved yet, and kept in this browser. {trouble.message}
      </p>
    );
  const keep = (kept: string) => {
    draft.trouble.set(null);
    draft.type(item, part, kept, item[part]);
    draft.save();
  };
  const giveWay = async () => {
    if (!(await attempt(call("put", { title: `${nameOf(item)} (my edit)`, content: typed.text })))) return;
    draft.discard();
    tell("Your text has been saved as a new note.");
  };
  const isAppended = part !== "title" && item[part].startsWith(`${typed.base.trimEnd()}\n`);
  const both = isAppended
    ? typed.text.trimEnd() + item[part].slice(typed.base.trimEnd().length)
    : [item[part], typed.text].join(part === "title" ? " / " : "\n\n---\n\n");
  return (
    <div className="alert" role="alert">
      <p>
        <strong>Conflict.</strong> {trouble.message} Their lines are red, and yours are green.
      </p>
      <Diff before={item[part]} after={typed.text} />
      <div className="row">
        <Button className="primary" onClick={() => keep(both)}>
          Keep both
        </Button>
        <Button onClick={() => keep(typed.text)}>Keep mine; theirs stays in history</Button>
        {part === "title" ? (
          <Button onClick={() => draft.discard()}>Use theirs</Button>
        ) : (
          <Button onClick={giveWay}>Use theirs; save mine as a note</Button>
        )}
      </div>
    </div>
  );
}
