// Node itself loads this file, outside Jest's module system. See open-under-jest.ts.
import { hostRealm } from "../run/conditions";
import { LoadedCases } from "../run/loaded-cases";
import { FreshLoader } from "../run/loader";
import { Sandbox } from "../run/sandbox";
import { Sources } from "../run/sources";

const sandbox = new Sandbox(hostRealm);

export function casesWithOwnLoader(file: string): LoadedCases {
  return new LoadedCases(file, new FreshLoader(new Sources()), sandbox);
}
