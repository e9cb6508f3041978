apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:54Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7886547ffc
    name: web-7886547ffc-6dfx4
    namespace: bad-tag
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-7886547ffc
      uid: 32dbc3af-405e-45fc-81dd-c50c275ced3c
    uid: d8da4d93-51b8-4e7f-9e38-e7d3ce70e2df
  spec:
    containers:
    - command:
      - sh
      - -c
      - exec httpd -f -p 8080 -h /www
      image: 192.0.2.1:41115/public/app:9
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
    - image: 192.0.2.1:41115/public/app:9
      name: main
      ready: false
      restartCount: 0
      started: false
      state:
        waiting:
          message: 'Back-off pulling image "192.0.2.1:41115/public/app:9": ErrImagePull: rpc error: code = NotFound desc = failed to pull and unpack image "192.0.2.1:41115/public/app:9": failed to resolve
            reference "192.0.2.1:41115/public/app:9": 192.0.2.1:41115/public/app:9: not found'
          reason: ImagePullBackOff
    observedGeneration: 1
    phase: Pending
    podIP: 10.245.100.22
    startTime: '2026-12-25T06:09:54Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:09:38Z'
    generation: 2
    labels:
      app: web
    name: web
    namespace: bad-tag
    uid: 56d53ecc-5b24-42ad-8715-f5ce7ec2a085
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: web
    strategy:
      type: Recreate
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
          image: 192.0.2.1:41115/public/app:9
          name: main
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
        restartPolicy: Always
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:54Z'
      lastUpdateTime: '2026-12-25T06:09:54Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-25T06:09:38Z'
      lastUpdateTime: '2026-12-25T06:09:54Z'
      message: ReplicaSet "web-7886547ffc" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 2
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '1'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:38Z'
    generation: 2
    labels:
      app: web
      pod-template-hash: 547974d746
    name: web-547974d746
    namespace: bad-tag
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 56d53ecc-5b24-42ad-8715-f5ce7ec2a085
    uid: 095e073c-cf11-4d38-b2d5-ac14b6cd7714
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: web
        pod-template-hash: 547974d746
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 547974d746
      spec:
        containers:
        - command:
          - sh
          - -c
          - exec httpd -f -p 8080 -h /www
          image: registry.example.com/app:1
          name: main
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
        restartPolicy: Always
  status:
    observedGeneration: 2
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '1'
      deployment.kubernetes.io/revision: '2'
    creationTimestamp: '2026-12-25T06:09:54Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 7886547ffc
    name: web-7886547ffc
    namespace: bad-tag
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: 56d53ecc-5b24-42ad-8715-f5ce7ec2a085
    uid: 32dbc3af-405e-45fc-81dd-c50c275ced3c
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 7886547ffc
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7886547ffc
      spec:
        containers:
        - command:
          - sh
          - -c
          - exec httpd -f -p 8080 -h /www
          image: 192.0.2.1:41115/public/app:9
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
  kind: Service
  metadata:
    creationTimestamp: '2026-12-25T06:09:38Z'
    name: web
    namespace: bad-tag
    uid: cd7d1a66-de08-4fb0-8a86-093db9bd98ac
  spec:
    clusterIP: 10.104.55.133
    clusterIPs:
    - 10.104.55.133
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: http
    selector:
      app: web
    sessionAffinity: None
    type: ClusterIP
- apiVersion: v1
  count: 4
  firstTimestamp: '2026-12-25T06:09:40Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-547974d746-kzpmp
    namespace: bad-tag
    uid: 76de963a-4826-4719-9df8-2fee61435b31
  kind: Event
  lastTimestamp: '2026-12-25T06:09:55Z'
  message: 'pod: "web-547974d746-kzpmp_bad-tag(76de963a-4826-4719-9df8-2fee61435b31)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to "Default"
    policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:40Z'
    name: web-547974d746-kzpmp.18f46a415f47b371
    namespace: bad-tag
    uid: b272926a-f8a3-4258-9313-9593f8486066
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 8
  firstTimestamp: '2026-12-25T06:09:55Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7886547ffc-6dfx4
    namespace: bad-tag
    uid: d8da4d93-51b8-4e7f-9e38-e7d3ce70e2df
  kind: Event
  lastTimestamp: '2026-12-25T06:11:01Z'
  message: 'pod: "web-7886547ffc-6dfx4_bad-tag(d8da4d93-51b8-4e7f-9e38-e7d3ce70e2df)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to "Default"
    policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:55Z'
    name: web-7886547ffc-6dfx4.18f46a44d82ab0a9
    namespace: bad-tag
    uid: f9e2ccbf-f29a-4ef8-b2a1-3a4674e89864
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 3
  firstTimestamp: '2026-12-25T06:09:59Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7886547ffc-6dfx4
    namespace: bad-tag
    uid: d8da4d93-51b8-4e7f-9e38-e7d3ce70e2df
  kind: Event
  lastTimestamp: '2026-12-25T06:10:37Z'
  message: 'Failed to pull image "192.0.2.1:41115/public/app:9": rpc error: code = NotFound desc = failed to pull and unpack image "192.0.2.1:41115/public/app:9": failed to resolve reference "192.0.2.1:41115/public/app:9":
    192.0.2.1:41115/public/app:9: not found'
  metadata:
    creationTimestamp: '2026-12-25T06:09:59Z'
    name: web-7886547ffc-6dfx4.18f46a45ebff8a4a
    namespace: bad-tag
    uid: 34cd9b5c-18a9-45a6-b3e6-62df3b852064
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 3
  firstTimestamp: '2026-12-25T06:09:59Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7886547ffc-6dfx4
    namespace: bad-tag
    uid: d8da4d93-51b8-4e7f-9e38-e7d3ce70e2df
  kind: Event
  lastTimestamp: '2026-12-25T06:10:37Z'
  message: 'Error: ErrImagePull'
  metadata:
    creationTimestamp: '2026-12-25T06:09:59Z'
    name: web-7886547ffc-6dfx4.18f46a45ec0d08e5
    namespace: bad-tag
    uid: 314fb8cb-235c-43be-b216-605c3534c4d1
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 4
  firstTimestamp: '2026-12-25T06:10:00Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-7886547ffc-6dfx4
    namespace: bad-tag
    uid: d8da4d93-51b8-4e7f-9e38-e7d3ce70e2df
  kind: Event
  lastTimestamp: '2026-12-25T06:11:01Z'
  message: 'Error: ImagePullBackOff'
  metadata:
    creationTimestamp: '2026-12-25T06:10:00Z'
    name: web-7886547ffc-6dfx4.18f46a4628282e12
    namespace: bad-tag
    uid: 3a78f543-5d01-48af-a6ae-91a88e6b1666
  reason: Failed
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
