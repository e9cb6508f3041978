apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:40Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 6467cbd795
    name: web-6467cbd795-rxfb7
    namespace: low-limit
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-6467cbd795
      uid: 2e4010d0-f0f2-4e01-87a3-96d8284d9b88
    uid: 0938310f-77cf-47f6-99b5-2b85317f0f43
  spec:
    containers:
    - command:
      - sh
      - -c
      - sleep 1; dd if=/dev/zero of=/dev/null bs=40M count=1 || exit 137; exec sleep 86400
      image: registry.example.com/app:1
      name: main
      resources:
        limits:
          memory: 32Mi
        requests:
          memory: 16Mi
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:10:47Z'
      message: 'containers with unready status: [main]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:40Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      lastState:
        terminated:
          exitCode: 137
          finishedAt: '2026-12-25T06:10:46Z'
          reason: OOMKilled
          startedAt: '2026-12-25T06:10:45Z'
      name: main
      ready: false
      restartCount: 3
      started: false
      state:
        waiting:
          message: back-off 40s restarting failed container=main pod=web-6467cbd795-rxfb7_low-limit(0938310f-77cf-47f6-99b5-2b85317f0f43)
          reason: CrashLoopBackOff
    observedGeneration: 1
    phase: Running
    podIP: 10.245.100.15
    startTime: '2026-12-25T06:09:40Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:40Z'
    generation: 1
    labels:
      app: web
    name: web
    namespace: low-limit
    uid: 2d0e6c16-f57e-497c-9ef8-e800c7ff9bf0
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - command:
          - sh
          - -c
          - sleep 1; dd if=/dev/zero of=/dev/null bs=40M count=1 || exit 137; exec sleep 86400
          image: registry.example.com/app:1
          name: main
          resources:
            limits:
              memory: 32Mi
            requests:
              memory: 16Mi
        restartPolicy: Always
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:40Z'
      lastUpdateTime: '2026-12-25T06:09:55Z'
      message: ReplicaSet "web-6467cbd795" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: '2026-12-25T06:10:47Z'
      lastUpdateTime: '2026-12-25T06:10:47Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:40Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 6467cbd795
    name: web-6467cbd795
    namespace: low-limit
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 2d0e6c16-f57e-497c-9ef8-e800c7ff9bf0
    uid: 2e4010d0-f0f2-4e01-87a3-96d8284d9b88
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 6467cbd795
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 6467cbd795
      spec:
        containers:
        - command:
          - sh
          - -c
          - sleep 1; dd if=/dev/zero of=/dev/null bs=40M count=1 || exit 137; exec sleep 86400
          image: registry.example.com/app:1
          name: main
          resources:
            limits:
              memory: 32Mi
            requests:
              memory: 16Mi
        restartPolicy: Always
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  count: 15
  firstTimestamp: '2026-12-25T06:09:41Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-6467cbd795-rxfb7
    namespace: low-limit
    uid: 0938310f-77cf-47f6-99b5-2b85317f0f43
  kind: Event
  lastTimestamp: '2026-12-25T06:11:02Z'
  message: 'pod: "web-6467cbd795-rxfb7_low-limit(0938310f-77cf-47f6-99b5-2b85317f0f43)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to
    "Default" policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    name: web-6467cbd795-rxfb7.18f46a419bba2362
    namespace: low-limit
    uid: 9818fbc3-7fcb-4ece-a731-24813515fa71
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 5
  firstTimestamp: '2026-12-25T06:10:04Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-6467cbd795-rxfb7
    namespace: low-limit
    uid: 0938310f-77cf-47f6-99b5-2b85317f0f43
  kind: Event
  lastTimestamp: '2026-12-25T06:11:02Z'
  message: Back-off restarting failed container main in pod web-6467cbd795-rxfb7_low-limit(0938310f-77cf-47f6-99b5-2b85317f0f43)
  metadata:
    creationTimestamp: '2026-12-25T06:10:04Z'
    name: web-6467cbd795-rxfb7.18f46a4705b6ce00
    namespace: low-limit
    uid: 2d203ccc-de47-4e95-b973-c0ca92f388ad
  reason: BackOff
  type: Warning
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    creationTimestamp: '2026-12-25T06:09:40Z'
    name: team
    namespace: low-limit
    uid: 7f0b1f98-4786-4375-b38f-89a1c494f353
  spec:
    hard:
      limits.memory: 88Mi
  status:
    hard:
      limits.memory: 88Mi
    used:
      limits.memory: 32Mi
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      node.alpha.kubernetes.io/ttl: '0'
      volumes.kubernetes.io/controller-managed-attach-detach: 'true'
    creationTimestamp: '2026-12-25T06:09:36Z'
    labels:
      beta.kubernetes.io/arch: amd64
      beta.kubernetes.io/os: linux
      kubernetes.io/arch: amd64
      kubernetes.io/hostname: worker-1
      kubernetes.io/os: linux
    name: worker-1
    uid: 1acf8b98-3dac-4c1d-976a-e29a41846103
  status:
    addresses:
    - address: 192.0.2.100
      type: InternalIP
    - address: worker-1
      type: Hostname
    allocatable:
      cpu: '2'
      ephemeral-storage: 12340592Ki
      hugepages-1Gi: '0'
      hugepages-2Mi: '0'
      memory: 24680164Ki
      pods: '110'
    conditions:
    - lastHeartbeatTime: '2026-12-25T06:11:11Z'
      lastTransitionTime: '2026-12-25T06:09:36Z'
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
kind: List
