/** Uploading the images that are pasted or dropped in a text, and embedding them there. */

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { itemInReply } from "../api/cache";
import { callOperation, request } from "../api/client";
import { pastedFiles } from "../components/clipboard";
import { smallReplacements } from "../format/differences";
import { errorMessage, notifyError } from "../state/notices";
import { randomId } from "../state/randomId";
import { editedItemId } from "./editedItem";
import { fetchLinkName } from "./linkText";
import { shownBuffer } from "./TextBuffer";
import { TrackedRange } from "./trackedRanges";

/** What browsers call an image from the clipboard. */
const CLIPBOARD_STEM = "image";
const LONGEST_STEM = 60;

/** Says that an upload is under way. It is no part of the text, so nothing is left behind if the upload fails. */
class UploadSign extends WidgetType {
  toDOM(): HTMLElement {
    const sign = document.createElement("span");
    sign.className = "cm-uploading";
    sign.role = "status";
    sign.textContent = "Uploading…";
    return sign;
  }
}

const showSign = StateEffect.define<{ sign: Decoration; position: number }>();
const removeSign = StateEffect.define<Decoration>();

const uploadSigns = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(earlier, transaction) {
    let signs = earlier.map(transaction.changes);
    for (const effect of transaction.effects) {
      if (effect.is(showSign)) signs = signs.update({ add: [effect.value.sign.range(effect.value.position)] });
      if (effect.is(removeSign)) signs = signs.update({ filter: (_from, _to, sign) => sign !== effect.value });
    }
    return signs;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The extension that takes images. Its attribute tells the window's own handler of drops to leave them alone. */
export const imageUploads: Extension = [
  uploadSigns,
  EditorView.editorAttributes.of({ "data-takes-images": "" }),
  EditorView.domEventHandlers({ paste: handlePaste, drop: handleDrop }),
];

/** Embed pasted images in place of the selection, and return whether there were any. */
function handlePaste(event: ClipboardEvent, view: EditorView): boolean {
  const images = pastedFiles(event).filter(isImage);
  if (images.length === 0 || view.state.readOnly) return false;
  const { from, to } = view.state.selection.main;
  embedImages(view, images, new TrackedRange(view, from, to));
  return true;
}

/** Embed dropped images where they were dropped, and return whether there were any. */
function handleDrop(event: DragEvent, view: EditorView): boolean {
  const images = [...(event.dataTransfer?.files ?? [])].filter(isImage);
  if (images.length === 0 || view.state.readOnly) return false;
  const position = view.posAtCoords({ x: event.clientX, y: event.clientY }, false);
  embedImages(view, images, new TrackedRange(view, position, position));
  return true;
}

function isImage(file: File): boolean {
  return file.type.startsWith("image/");
}

/** Upload some images, and embed those that arrive, in their order. */
async function embedImages(view: EditorView, images: File[], place: TrackedRange) {
  const sign = Decoration.widget({ widget: new UploadSign(), side: -1 });
  view.dispatch({ effects: showSign.of({ sign, position: place.to }) });
  const embeds: string[] = [];
  for (const image of images) {
    try {
      const name = await uploadImage(image, view.state.facet(editedItemId));
      embeds.push(`![[${name}]]`);
    } catch (error) {
      notifyError(`“${image.name}” was not added. ${errorMessage(error)}`);
    }
  }
  if (place.isTracked) {
    view.dispatch({ effects: removeSign.of(sign) });
    if (embeds.length > 0) place.replace(embeds.join("\n"), "input.paste");
  } else if (embeds.length > 0) {
    insertAfterClosing(view.state, place.to, embeds.join("\n"));
  }
  place.release();
}

/** Add to the text of an editor that has closed. The position is one in its last state, and the text may have changed. */
function insertAfterClosing(lastState: EditorState, position: number, insert: string) {
  const buffer = lastState.facet(shownBuffer);
  if (!buffer) return;
  const text = buffer.text();
  const changesSince = lastState.changes(smallReplacements(lastState.doc.toString(), text));
  const place = changesSince.mapPos(position);
  buffer.edit(text.slice(0, place) + insert + text.slice(place));
}

/** Upload an image to a note's project, and return the name by which the note can embed it. */
async function uploadImage(image: File, noteId: string): Promise<string> {
  const query = new URLSearchParams({ name: uniqueName(image) });
  const note = itemInReply(await callOperation("get", { id: noteId }));
  // A note that has not been saved yet will go to the default project, and so does its image.
  if (note) query.set("project", String(note.tags.project ?? ""));
  const response = await request(`uploads?${query}`, { method: "POST", body: image });
  const { id }: { id: string } = await response.json();
  return (await fetchLinkName(id, noteId)) ?? id;
}

/** Return a name for an image that no other has, and that can stand in a link: `Crumb 4f09c2ab.png`. */
function uniqueName(image: File): string {
  const dot = image.name.lastIndexOf(".");
  const suffix = dot > 0 ? image.name.slice(dot + 1) : image.type.slice("image/".length);
  const givenStem = dot > 0 ? image.name.slice(0, dot) : image.name;
  const words = givenStem.slice(0, LONGEST_STEM).match(/[\p{L}\p{M}\p{N}_-]+/gu) ?? [CLIPBOARD_STEM];
  const stem = words.join(" ");
  const shownStem = stem === CLIPBOARD_STEM ? "Pasted image" : stem;
  return `${shownStem} ${randomId()}.${suffix.replace(/\W.*/, "")}`;
}
