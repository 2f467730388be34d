// The script of every page. The build bundles it.
import { enableCopying } from "./copy";
import { enableEntries } from "./entries";
import { enableFilter } from "./filter";

enableEntries();
enableFilter();
enableCopying();
