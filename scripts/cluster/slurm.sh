# shellcheck shell=bash
# A controller and two nodes on a private bridge. Source this inside the namespaces that run.sh makes.

export SLURM_CONF=$DIR/etc/slurm.conf
LIBRARIES=$(echo "$DIR"/slurm/lib/*-linux-*)
export LD_LIBRARY_PATH=$LIBRARIES:$LIBRARIES/slurm-wlm
declare -A NODE_PID

# Usage: await WHAT COMMAND...
await() {
  local what=$1 deadline=$((SECONDS + 600))
  shift
  until "$@" >/dev/null 2>&1; do
    [ $SECONDS -lt $deadline ] || fail "Gave up waiting for $what."
    sleep 0.2
  done
}

fail() {
  tail -n 15 "$DIR"/log/* "$DIR"/home/batch/*.log >&2 || true
  echo "FAILED: $1" >&2
  exit 1
}

write_config() {
  cat >"$SLURM_CONF" <<CONF
ClusterName=sealane
SlurmctldHost=head(10.77.0.10)
SlurmUser=root
AuthInfo=socket=$DIR/munge/socket,cred_expire=10
PluginDir=$LIBRARIES/slurm-wlm
StateSaveLocation=$DIR/spool/head
SlurmdSpoolDir=$DIR/spool/%n
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd-%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SlurmdTimeout=20
SchedulerParameters=sched_interval=2,batch_sched_delay=0
NodeName=node1 NodeAddr=10.77.0.1 CPUs=1
NodeName=node2 NodeAddr=10.77.0.2 CPUs=1
PartitionName=all Nodes=ALL Default=YES
CONF
  printf '127.0.0.1 localhost\n10.77.0.10 head\n10.77.0.1 node1\n10.77.0.2 node2\n' >"$DIR/etc/hosts"
}

start_controller() {
  mkdir -p "$DIR"/{etc,log,munge,spool/head}
  write_config
  hostname head
  mount -t tmpfs tmpfs /run
  mount --bind "$DIR/etc/hosts" /etc/hosts
  # slurmd looks for slurmstepd nowhere else.
  for name in slurmctld slurmd slurmstepd; do
    [ -e "$DIR/slurm/sbin/$name" ] || ln -s "$name-wlm" "$DIR/slurm/sbin/$name"
  done
  mount -t overlay overlay -o "lowerdir=$DIR/slurm/sbin:/usr/sbin" /usr/sbin

  ip link set lo up
  ip link add name cluster type bridge
  ip address add 10.77.0.10/24 dev cluster
  ip link set cluster up

  mungekey --create --keyfile "$DIR/munge/key"
  munged --socket "$DIR/munge/socket" --key-file "$DIR/munge/key" --pid-file /run/munged.pid \
    --seed-file "$DIR/munge/seed" --log-file "$DIR/log/munged"
  slurmctld -D >"$DIR/log/slurmctld" 2>&1 &
}

# A node has its own network, host name, processes and /tmp, which the controller sees as $DIR/local/NAME.
start_node() {
  local name=node$1
  mkdir -p "$DIR/spool/$name" "$DIR/local/$name"
  chmod 1777 "$DIR/local/$name"
  ip netns add "$name"
  ip link add name "$name" type veth peer name eth0 netns "$name"
  ip link set "$name" master cluster up
  ip -n "$name" address add "10.77.0.$1/24" dev eth0
  ip -n "$name" link set eth0 up
  ip -n "$name" link set lo up
  nsenter --net="/run/netns/$name" unshare --mount --uts --ipc --pid --fork --kill-child --mount-proc \
    bash -c "hostname $name && mount --bind $DIR/local/$name /tmp && slurmd -D; exit" >"$DIR/log/$name" 2>&1 &
  NODE_PID[$name]=$!
  disown
}

# As a power cut would: the cable goes first, then every process at once.
kill_node() {
  ip link set "$1" down
  kill -KILL "${NODE_PID[$1]}"
}

nodes_are_idle() {
  [ "$(sinfo --noheader --states idle --format %D)" = 2 ]
}
