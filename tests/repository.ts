import { Workspace } from "./workspace";

const AUTHOR = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"];

/** A workspace whose first files are committed. */
export class Repository extends Workspace {
  constructor(files = {}, root = undefined) {
    super(files, root);
    this.git("init", "-q", "-b", "main");
    this.commit();
  }

  git(...words) {
    const { status, stdout, output } = this.run("git", [
      ...AUTHOR,
      "-c",
      "protocol.file.allow=always",
      ...words,
    ]);
    if (status !== 0) throw new Error(output);
    return stdout;
  }

  commit() {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", "A step");
    return this;
  }
}
