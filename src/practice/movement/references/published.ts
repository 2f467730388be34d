import { referenceFor } from "./reference";

export default referenceFor("published");
