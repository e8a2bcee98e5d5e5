import { call, type Item } from "../api";
import { attempt, tell } from "../notices";
import { useShared } from "../stored";
import { Diff } from "../text/Diff";
import { Editor } from "../text/Editor";
import { type Lines, Markdown } from "../text/Markdown";
import { Button } from "../ui";
import { nameOf } from "../words";
import { Draft, type Part } from "./drafts";

/** An item's content or notes, saved as they are typed. */
export function Writing({
  item,
  part,
  reading,
  lines,
}: {
  item: Item;
  part: Part;
  reading?: boolean;
  lines?: Lines | null;
}) {
  const draft = Draft.of(item.id, part);
  const typed = useShared(draft.typed);
  const trouble = useShared(draft.trouble);
  const text = typed?.text ?? item[part];

  const keep = (kept: string) => {
    draft.trouble.set(null);
    draft.type(item, part, kept, item[part]);
  };
  const giveWay = async () => {
    if (!(await attempt(call("put", { title: `${nameOf(item)} (my edit)`, content: text })))) return;
    draft.discard();
    tell("Your text has been saved as a new note.");
  };

  return (
    <>
      {trouble?.conflict && typed ? (
        <div className="alert" role="alert">
          <p>
            <strong>Conflict.</strong> {trouble.message} Their lines are red, and yours are green.
          </p>
          <Diff before={item[part]} after={text} />
          <div className="row">
            <Button className="primary" onClick={() => keep(`${item[part]}\n\n---\n\n${text}`)}>
              Keep both
            </Button>
            <Button onClick={() => keep(text)}>Keep mine; theirs stays in history</Button>
            <Button onClick={giveWay}>Use theirs; save mine as a note</Button>
          </div>
        </div>
      ) : (
        trouble && (
          <p className="alert" role="alert">
            Not saved yet, and kept in this browser. {trouble.message}
          </p>
        )
      )}
      {reading ? (
        <Markdown text={text} from={item.id} lines={lines} />
      ) : (
        <Editor
          id={item.id}
          label={part === "notes" ? "Your notes" : "Content"}
          hint={part === "notes" ? "Your notes. They stay when the source changes." : "Write, and type [[ to link."}
          text={text}
          type={part === "content" ? item.content_type : undefined}
          lines={lines}
          onChange={(now) => draft.type(item, part, now)}
        />
      )}
      <p className="saved">{typed ? (trouble ? "Not saved" : "Saving…") : text && "Saved"}</p>
    </>
  );
}
