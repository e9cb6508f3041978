apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:54Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 5c976596c
    name: web-5c976596c-4nzvz
    namespace: crashing-release
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-5c976596c
      uid: 9f967f19-5554-4c46-aa39-1681d0bf25d2
    uid: c9e8655f-a8fb-4c1d-becd-5393a63dab8b
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'echo starting; echo ''fatal: no route to the database''; exit 3'
      image: registry.example.com/app:1
      name: main
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: 8080
          scheme: HTTP
        periodSeconds: 1
        successThreshold: 1
        timeoutSeconds: 1
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:54Z'
      message: 'containers with unready status: [main]'
      observedGeneration: 1
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:54Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      lastState:
        terminated:
          exitCode: 3
          finishedAt: '2026-12-25T06:10:44Z'
          reason: Error
          startedAt: '2026-12-25T06:10:44Z'
      name: main
      ready: false
      restartCount: 3
      started: false
      state:
        waiting:
          message: back-off 40s restarting failed container=main pod=web-5c976596c-4nzvz_crashing-release(c9e8655f-a8fb-4c1d-becd-5393a63dab8b)
          reason: CrashLoopBackOff
    observedGeneration: 1
    phase: Running
    podIP: 10.245.100.24
    startTime: '2026-12-25T06:09:54Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:39Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7577b6bfc5
    name: web-7577b6bfc5-rnlpz
    namespace: crashing-release
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7577b6bfc5
      uid: 3574e57d-36ad-4e8b-830b-fd936d6edab8
    uid: f95a01db-6e66-4fde-a001-e66ebaf30f8d
  spec:
    containers:
    - command:
      - sh
      - -c
      - exec httpd -f -p 8080 -h /www
      image: registry.example.com/app:1
      name: main
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: 8080
          scheme: HTTP
        periodSeconds: 1
        successThreshold: 1
        timeoutSeconds: 1
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:53Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:39Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running:
          startedAt: '2026-12-25T06:09:49Z'
    observedGeneration: 1
    phase: Running
    podIP: 10.245.100.8
    startTime: '2026-12-25T06:09:39Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:09:39Z'
    generation: 2
    labels:
      app: web
    name: web
    namespace: crashing-release
    uid: 0f42a080-3813-42d7-96bf-45426ea64b3b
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
          - 'echo starting; echo ''fatal: no route to the database''; exit 3'
          image: registry.example.com/app:1
          name: main
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
        restartPolicy: Always
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:53Z'
      lastUpdateTime: '2026-12-25T06:09:53Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-25T06:09:39Z'
      lastUpdateTime: '2026-12-25T06:09:54Z'
      message: ReplicaSet "web-5c976596c" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 2
    readyReplicas: 1
    replicas: 2
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:09:54Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 5c976596c
    name: web-5c976596c
    namespace: crashing-release
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 0f42a080-3813-42d7-96bf-45426ea64b3b
    uid: 9f967f19-5554-4c46-aa39-1681d0bf25d2
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 5c976596c
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 5c976596c
      spec:
        containers:
        - command:
          - sh
          - -c
          - 'echo starting; echo ''fatal: no route to the database''; exit 3'
          image: registry.example.com/app:1
          name: main
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
        restartPolicy: Always
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:39Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7577b6bfc5
    name: web-7577b6bfc5
    namespace: crashing-release
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 0f42a080-3813-42d7-96bf-45426ea64b3b
    uid: 3574e57d-36ad-4e8b-830b-fd936d6edab8
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 7577b6bfc5
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7577b6bfc5
      spec:
        containers:
        - command:
          - sh
          - -c
          - exec httpd -f -p 8080 -h /www
          image: registry.example.com/app:1
          name: main
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
        restartPolicy: Always
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: v1
  count: 14
  firstTimestamp: '2026-12-25T06:09:54Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-5c976596c-4nzvz
    namespace: crashing-release
    uid: c9e8655f-a8fb-4c1d-becd-5393a63dab8b
  kind: Event
  lastTimestamp: '2026-12-25T06:11:00Z'
  message: 'pod: "web-5c976596c-4nzvz_crashing-release(c9e8655f-a8fb-4c1d-becd-5393a63dab8b)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back
    to "Default" policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:55Z'
    name: web-5c976596c-4nzvz.18f46a44cd26fe11
    namespace: crashing-release
    uid: 2f6de4b1-962d-40ad-b49e-8e5ba8707a3c
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 2
  firstTimestamp: '2026-12-25T06:10:04Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-5c976596c-4nzvz
    namespace: crashing-release
    uid: c9e8655f-a8fb-4c1d-becd-5393a63dab8b
  kind: Event
  lastTimestamp: '2026-12-25T06:10:05Z'
  message: 'Readiness probe failed: Get "http://10.245.100.24:8080/": dial tcp 10.245.100.24:8080: connect: connection refused'
  metadata:
    creationTimestamp: '2026-12-25T06:10:04Z'
    name: web-5c976596c-4nzvz.18f46a46f78b9c62
    namespace: crashing-release
    uid: e9834e8b-fc97-4096-b778-a7ec01d3e7c7
  reason: Unhealthy
  type: Warning
- apiVersion: v1
  count: 8
  firstTimestamp: '2026-12-25T06:10:05Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-5c976596c-4nzvz
    namespace: crashing-release
    uid: c9e8655f-a8fb-4c1d-becd-5393a63dab8b
  kind: Event
  lastTimestamp: '2026-12-25T06:11:00Z'
  message: Back-off restarting failed container main in pod web-5c976596c-4nzvz_crashing-release(c9e8655f-a8fb-4c1d-becd-5393a63dab8b)
  metadata:
    creationTimestamp: '2026-12-25T06:10:05Z'
    name: web-5c976596c-4nzvz.18f46a474848a28e
    namespace: crashing-release
    uid: c34713ed-8ba0-49ee-b982-2f0930126aca
  reason: BackOff
  type: Warning
- apiVersion: v1
  count: 5
  firstTimestamp: '2026-12-25T06:09:40Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7577b6bfc5-rnlpz
    namespace: crashing-release
    uid: f95a01db-6e66-4fde-a001-e66ebaf30f8d
  kind: Event
  lastTimestamp: '2026-12-25T06:09:57Z'
  message: 'pod: "web-7577b6bfc5-rnlpz_crashing-release(f95a01db-6e66-4fde-a001-e66ebaf30f8d)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling
    back to "Default" policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:40Z'
    name: web-7577b6bfc5-rnlpz.18f46a415df8eb3d
    namespace: crashing-release
    uid: b419e3b0-f715-4538-8ee1-10ea416d5d4b
  reason: MissingClusterDNS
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
