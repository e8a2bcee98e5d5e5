/** The token that signs the user in. */

import { Store } from "../state/store";

/** The token that goes with every request. It is emptied when the server refuses it. */
export const token = new Store("");
