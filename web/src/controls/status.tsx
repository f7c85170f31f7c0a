import type { Job } from "../engine/job";
import { sentence } from "../words";
import { Button } from "./button";
import { useNoticeable } from "./patience";

export function Problems({ messages }: { messages: string[] }) {
  return messages.length === 0 ? null : (
    <p class="problem" role="alert">
      {messages.join(" ")}
    </p>
  );
}

/** Everything about a job but its result. `doing` is a word such as "Counting". */
export function JobStatus({ job, doing }: { job: Job<unknown>; doing: string }) {
  const running = job.status === "running";
  const settled = job.status === "idle" || job.status === "done";
  const noticeable = useNoticeable(!settled);
  if (settled || (running && !noticeable)) return null;
  if (job.status === "failed") return <Problems messages={[sentence(job.message)]} />;
  const stopped = job.status === "slow" ? "would take a long time" : "was cancelled";
  return (
    <div class="job">
      <span role="status">{running ? `${doing}…` : `${doing} ${stopped}.`}</span>
      {running && job.progress === undefined && <progress aria-label={doing} />}
      {running && job.progress !== undefined && (
        <>
          <progress aria-label={doing} value={job.progress} />
          <span aria-hidden="true">{(100 * job.progress).toFixed(1)}%</span>
        </>
      )}
      <Button onClick={running ? job.cancel : job.retry}>
        {running ? "Cancel" : job.status === "slow" ? "Do it anyway" : "Try again"}
      </Button>
    </div>
  );
}
