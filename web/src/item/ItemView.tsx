/** The view of one item. */

import type { Item } from "../api/types";
import { Graph } from "../graph/Graph";
import type { CitedPlace } from "../navigation/urls";
import { IntegrationBanner } from "./IntegrationBanner";
import { BesidePages, ItemArticle } from "./ItemArticle";
import { ItemToolbar } from "./ItemToolbar";
import { PdfOrText } from "./PdfOrText";
import { isPdf } from "./status";
import { useMarkedHit } from "./useMarkedHit";
import { useView } from "./views";

type ItemViewProps = { item: Item; place: CitedPlace; onDeleted: () => void };

/** An item's toolbar, above its pages, its text, its graph or its history. */
export function ItemView({ item, place, onDeleted }: ItemViewProps) {
  const view = useView(item);
  useMarkedHit(place);

  function renderView() {
    if (view === "graph") return <Graph centreId={item.id} />;
    const article = <ItemArticle item={item} view={view} place={place} />;
    if (view !== "read" || !isPdf(item)) return article;
    return <PdfOrText item={item} place={place} text={article} notes={<BesidePages item={item} place={place} />} />;
  }

  return (
    <>
      <ItemToolbar item={item} view={view} onDeleted={onDeleted} />
      <IntegrationBanner itemId={item.id} />
      {renderView()}
    </>
  );
}
