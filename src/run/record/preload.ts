// `assay record` has Node load this first, in each process that the user's command starts.
import { isMainThread, parentPort } from "node:worker_threads";
import { Collaborators } from "./collaborators";
import { driverWatcherOf } from "./drivers";
import { watchIncoming } from "./incoming";
import { JOB_VARIABLE, type Job } from "./job";
import { hookModules, type Watcher } from "./module-hooks";
import { Recorder } from "./recorder";
import { watchRequests } from "./requests";
import { Subject } from "./subject";

function startRecording(job: Job): void {
  const recorder = new Recorder(job);
  const collaborators = new Collaborators(recorder);
  const subject = new Subject(recorder, collaborators);
  const watchers = new Map<string, Watcher>();
  for (const file of job.service ? [] : job.subject.files)
    watchers.set(file, {
      start: () => subject.startLoading(),
      finish: (...loaded) => subject.finishLoading(...loaded),
    });
  for (const { name, files } of job.mocks) {
    // A mock will not load in a replay, so nothing that it does as it loads is recorded.
    let interrupted: Recorder["loading"];
    const watcher: Watcher = {
      start: () => ([interrupted, recorder.loading] = [recorder.loading, undefined]),
      finish(exports) {
        [recorder.loading, interrupted] = [recorder.loading ?? interrupted, undefined];
        return collaborators.watchModule(exports, name);
      },
    };
    for (const file of files) watchers.set(file, watcher);
  }
  watchRequests(recorder);
  if (job.service) watchIncoming(recorder);
  hookModules(job, (file) => watchers.get(file) ?? driverWatcherOf(recorder, file));
}

const job = process.env[JOB_VARIABLE];
// The thread that runs module hooks has no parent port.
if (job !== undefined && (isMainThread || parentPort !== null)) startRecording(JSON.parse(job) as Job);
