import { referenceFor } from "./reference";

export default referenceFor({ turns: true, fires: false });
