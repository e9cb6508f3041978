apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 59846fb65d
    name: web-59846fb65d-5hrnl
    namespace: probe-number
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-59846fb65d
      uid: f4cc87df-23ec-46d7-8e12-be7d253a52f8
    uid: e4554be3-b600-4f5a-8f1c-cc5f7e0c0cf3
  spec:
    containers:
    - command:
      - sh
      - -c
      - exec httpd -f -p 8080 -h /www
      image: registry.example.com/app:1
      livenessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: 80
          scheme: HTTP
        periodSeconds: 1
        successThreshold: 1
        timeoutSeconds: 1
      name: main
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:11:06Z'
      message: 'containers with unready status: [main]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:41Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      lastState:
        terminated:
          exitCode: 137
          finishedAt: '2026-12-25T06:11:05Z'
          reason: Error
          startedAt: '2026-12-25T06:11:00Z'
      name: main
      ready: false
      restartCount: 4
      started: false
      state:
        waiting:
          message: back-off 40s restarting failed container=main pod=web-59846fb65d-5hrnl_probe-number(e4554be3-b600-4f5a-8f1c-cc5f7e0c0cf3)
          reason: CrashLoopBackOff
    observedGeneration: 1
    phase: Running
    podIP: 10.245.100.17
    startTime: '2026-12-25T06:09:41Z'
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
    namespace: probe-number
    uid: fcbf403a-0f14-4185-945c-af5847b06d76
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
          - exec httpd -f -p 8080 -h /www
          image: registry.example.com/app:1
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
          name: main
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
        restartPolicy: Always
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:40Z'
      lastUpdateTime: '2026-12-25T06:09:55Z'
      message: ReplicaSet "web-59846fb65d" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: '2026-12-25T06:11:06Z'
      lastUpdateTime: '2026-12-25T06:11:06Z'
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
      pod-template-hash: 59846fb65d
    name: web-59846fb65d
    namespace: probe-number
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: fcbf403a-0f14-4185-945c-af5847b06d76
    uid: f4cc87df-23ec-46d7-8e12-be7d253a52f8
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 59846fb65d
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 59846fb65d
      spec:
        containers:
        - command:
          - sh
          - -c
          - exec httpd -f -p 8080 -h /www
          image: registry.example.com/app:1
          livenessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 80
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
          name: main
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
        restartPolicy: Always
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  count: 13
  firstTimestamp: '2026-12-25T06:09:41Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-59846fb65d-5hrnl
    namespace: probe-number
    uid: e4554be3-b600-4f5a-8f1c-cc5f7e0c0cf3
  kind: Event
  lastTimestamp: '2026-12-25T06:10:27Z'
  message: 'pod: "web-59846fb65d-5hrnl_probe-number(e4554be3-b600-4f5a-8f1c-cc5f7e0c0cf3)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back
    to "Default" policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    name: web-59846fb65d-5hrnl.18f46a41ba5f51aa
    namespace: probe-number
    uid: aec5d885-33f2-4d6d-bb09-179b086f3646
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 10
  firstTimestamp: '2026-12-25T06:09:55Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-59846fb65d-5hrnl
    namespace: probe-number
    uid: e4554be3-b600-4f5a-8f1c-cc5f7e0c0cf3
  kind: Event
  lastTimestamp: '2026-12-25T06:10:27Z'
  message: 'Liveness probe failed: Get "http://10.245.100.17:80/": dial tcp 10.245.100.17:80: connect: connection refused'
  metadata:
    creationTimestamp: '2026-12-25T06:09:55Z'
    name: web-59846fb65d-5hrnl.18f46a44fcbd497a
    namespace: probe-number
    uid: d1a0f76e-7271-4406-918f-ed4716a2d39f
  reason: Unhealthy
  type: Warning
- apiVersion: v1
  count: 2
  firstTimestamp: '2026-12-25T06:10:14Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-59846fb65d-5hrnl
    namespace: probe-number
    uid: e4554be3-b600-4f5a-8f1c-cc5f7e0c0cf3
  kind: Event
  lastTimestamp: '2026-12-25T06:10:14Z'
  message: Back-off restarting failed container main in pod web-59846fb65d-5hrnl_probe-number(e4554be3-b600-4f5a-8f1c-cc5f7e0c0cf3)
  metadata:
    creationTimestamp: '2026-12-25T06:10:14Z'
    name: web-59846fb65d-5hrnl.18f46a496d974c24
    namespace: probe-number
    uid: cc105882-b7ef-4003-9665-f9c18cfaceb9
  reason: BackOff
  type: Warning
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
