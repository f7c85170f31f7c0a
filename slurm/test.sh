#!/usr/bin/env bash
# Runs count.sbatch on a real two-node Slurm, kills one node midway, and checks the total.
#
#   sudo slurm/test.sh target/release/queens [N]
#
# It needs root, and installs Slurm with apt-get if that is missing. The cluster lives in a scratch
# folder and in namespaces of its own, with only a loopback network, and ends with this script.
set -euo pipefail

declare -A totals=([19]=4968057848 [20]=39029188884 [21]=314666222712 [22]=2691008701644)
queens=$(realpath "${1:?usage: slurm/test.sh PATH-TO-QUEENS [N]}")
n=${2:-21}
total=${totals[$n]:?N must be from 19 to 22}
script=$(realpath "$(dirname "$0")/count.sbatch")
shards=3

if [[ $$ != 1 ]]; then
    for program in slurmctld slurmd sbatch munged ip; do
        command -v "$program" >/dev/null && continue
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
            slurmctld slurmd slurm-client munge iproute2
    done
    exec unshare --net --uts --pid --mount-proc --kill-child bash "$0" "$queens" "$n"
fi

ip link set lo up
# Names do not resolve while 127.0.0.1 is the only address.
ip address add 127.0.0.2/8 dev lo
# The daemons listen on the address of the host's name.
hostname localhost
work=$(mktemp -d)
cd "$work"
chmod 755 .
trap 'status=$?; ((status == 0)) || tail -n 20 ./*.log ./*.out || true; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Waits for a command to succeed.
patience=40
await() {
    local deadline=$((SECONDS + patience))
    until "$@"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

export SLURM_CONF=$work/slurm.conf
echo CgroupPlugin=cgroup/v1 >cgroup.conf
cat >slurm.conf <<END
ClusterName=queens
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket,cred_expire=10
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool-%n
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=sched_interval=2
SlurmdParameters=config_overrides
SlurmdTimeout=10
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=1 RealMemory=1000
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=1 RealMemory=1000
PartitionName=all Nodes=n1,n2 Default=YES
END

(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --force --key-file=munge.key --socket="$work/munge.socket" \
    --pid-file=munge.pid --seed-file=munge.seed &>munged.log &
await test -S munge.socket
mkdir state spool-n1 spool-n2
slurmctld -D &>slurmctld.log &
# Each node has its own process namespace, so that one signal takes all of it, as a power cut would.
declare -A nodes
for node in n1 n2; do
    unshare --pid --mount-proc --kill-child slurmd -D -N $node &>$node.log &
    nodes[$node]=$!
    disown
done

nodes_are_idle() { [[ $(sinfo --noheader --states=idle --format=%D 2>/dev/null) == 2 ]]; }
task_on() { squeue --noheader --states=running --nodelist="$1" --format=%K; }
both_are_busy() { [[ -n $(task_on n1) && -n $(task_on n2) ]]; }
has_records() { [[ -f $1 ]] && (($(wc -l <"$1") > 2)); }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
file_of() { echo "shards/$n-$1-of-$shards.ckpt"; }
submit() { QUEENS=$queens sbatch --parsable --mem=500M "$1" "$script" "$n" $shards shards; }

await nodes_are_idle
patience=1200
ss -Hltn | awk '$4 !~ /^127\.0\.0\.1:/ { exit 1 }' || fail "a daemon listens beyond 127.0.0.1"
echo "two nodes are up; submitting all shards but the last"
job=$(submit --array=0-$((shards - 2)))
await both_are_busy
warned=$(task_on n1) killed=$(task_on n2)

await has_records "$(file_of "$killed")"
kill -KILL "${nodes[n2]}"
await has_records "$(file_of "$warned")"
scancel --batch --signal=USR1 "${job}_$warned"
echo "killed n2 under shard $killed, and warned shard $warned that its time is up"

flock "$(file_of "$killed")" cp "$(file_of "$killed")" before
[[ $("$queens" merge before 2>&1) == *"unfinished shards of $shards: $killed"* ]] ||
    fail "shard $killed ended before its node was killed; try a larger N"

await queue_is_empty
for task in "$killed" "$warned"; do
    grep "on n1, start 2" "slurm-${job}_$task.out" || fail "shard $task did not run again"
    scontrol show job "${job}_$task" | grep JobState=COMPLETED >/dev/null || fail "task $task failed"
done
grep -q "stopped; the same command resumes" "slurm-${job}_$warned.out" ||
    fail "shard $warned did not stop in good order"
cmp -n "$(wc -c <before)" before "$(file_of "$killed")" || fail "saved work was lost"
[[ -z $(cut -d ' ' -f 1 "$(file_of "$killed")" | sort | uniq -d) ]] || fail "saved work was redone"

"$queens" merge shards 2>merge.log && fail "a total was printed with a shard missing"
rerun=$(grep -o -e '--array=.*' merge.log)
[[ $rerun == "--array=$((shards - 1))" ]] || fail "merge asked for $rerun"
echo "merge asks for $rerun"
submit "$rerun" >/dev/null
await queue_is_empty

[[ $("$queens" merge shards) == "$total" ]] || fail "the total is not $total"
"$queens" audit shards --samples 3 --seed 1
echo "passed: $total solutions for n = $n"
