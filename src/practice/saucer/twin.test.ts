import * as fc from "fast-check";
import { seededRandom } from "../../engines/saucer/random";
import published from "./references/published";
import twin, { type Session } from "./start/approvals/saucer.cases";

function expectAgreement(session: Session): void {
  const [tangled, clean] = [twin, published].map(({ run }) => {
    const random = jest.spyOn(Math, "random").mockImplementation(seededRandom(session.seed));
    try {
      return run(session);
    } finally {
      random.mockRestore();
    }
  });
  expect(tangled).toBe(clean);
}

test.each(Object.entries(twin.examples))("the twin flies %s as the clean engine does", (_name, session) => {
  expectAgreement(session);
});

test("the twin flies generated sessions as the clean engine does", () => {
  fc.assert(fc.property(twin.inputs(fc), expectAgreement), { seed: 1, numRuns: 500 });
});
