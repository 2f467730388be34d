// Node itself loads this file, outside Jest's module system. See open-under-jest.ts.
import { hostRealm } from "../../run/sandbox/conditions";
import { LoadedCases } from "../../run/cases/loaded-cases";
import { FreshLoader } from "../../run/loader/loader";
import { Sandbox } from "../../run/sandbox/sandbox";
import { Sources } from "../../run/loader/sources";

const sandbox = new Sandbox(hostRealm);

export function casesWithOwnLoader(file: string): LoadedCases {
  return new LoadedCases(file, new FreshLoader(new Sources()), sandbox);
}
