/** The pairs of items that may be one work, for the user to join or keep apart. */

import { may } from "../account/permissions";
import { useOperation } from "../api/cache";
import type { Schema } from "../api/types";
import { tryOperation } from "../api/write";
import { Button } from "../components/Button";
import { formatCount } from "../format/numbers";
import { Link } from "../navigation/Link";
import { itemUrl } from "../navigation/urls";

const MAX_OFFERS = 10;

/** The oldest offers, folded under their number. It shows nothing if there are none. */
export function JoinOffers() {
  const offers = useOperation("list_join_offers", { limit: MAX_OFFERS }).data;
  if (!offers?.total) return null;
  const laterCount = offers.total - offers.count;
  return (
    <details className="offers">
      <summary>{formatCount(offers.total, "pair")} may be the same work</summary>
      <ul>
        {offers.results.map((offer) => (
          <OfferRow key={`${offer.id} ${offer.other_id}`} offer={offer} />
        ))}
      </ul>
      {laterCount > 0 && <small>{laterCount.toLocaleString()} more will show as you settle these.</small>}
    </details>
  );
}

type OfferRowProps = { offer: Schema<"JoinOffer"> };

/** Links to the two items, why they are offered, and the two answers. */
function OfferRow({ offer }: OfferRowProps) {
  return (
    <li className="row wrap">
      <div className="grow">
        <Link to={itemUrl(offer.id)} title={offer.id}>
          {offer.title || offer.id}
        </Link>{" "}
        and{" "}
        <Link to={itemUrl(offer.other_id)} title={offer.other_id}>
          {offer.other_title || offer.other_id}
        </Link>
        <p className="faint">{offer.reason}</p>
      </div>
      {may("write notes") && (
        <>
          <Button onClick={() => tryOperation("join_works", { ids: [offer.id, offer.other_id] })}>Join</Button>
          <Button onClick={() => tryOperation("split_work", { id: offer.id, other: offer.other_id })}>
            Keep apart
          </Button>
        </>
      )}
    </li>
  );
}
