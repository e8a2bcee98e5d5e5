/** The view of one item. */

import { useState } from "react";
import type { Item } from "../api/types";
import { Graph } from "../graph/Graph";
import type { CitedPlace } from "../navigation/urls";
import { IntegrationBanner } from "./IntegrationBanner";
import { BesidePages, ItemArticle } from "./ItemArticle";
import { ItemToolbar, type View } from "./ItemToolbar";
import { PdfOrText } from "./PdfOrText";
import { isPdf, isReadOnly } from "./status";

type ItemViewProps = { item: Item; place: CitedPlace; onDeleted: () => void };

/** An item's toolbar, above its pages, its text, its graph or its history. */
export function ItemView({ item, place, onDeleted }: ItemViewProps) {
  const [view, setView] = useState<View>(isReadOnly(item) ? "read" : "edit");

  function renderView() {
    if (view === "graph") return <Graph centreId={item.id} />;
    const article = <ItemArticle item={item} view={view} place={place} />;
    if (view !== "read" || !isPdf(item)) return article;
    return <PdfOrText item={item} place={place} text={article} notes={<BesidePages item={item} />} />;
  }

  return (
    <>
      <ItemToolbar item={item} view={view} onViewChange={setView} onDeleted={onDeleted} />
      <IntegrationBanner itemId={item.id} />
      {renderView()}
    </>
  );
}
