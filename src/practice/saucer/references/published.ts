import { referenceFor } from "./reference";

export default referenceFor({ turns: false, fires: false });
