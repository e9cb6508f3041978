apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: done
      batch.kubernetes.io/controller-uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
      batch.kubernetes.io/job-name: done
      controller-uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
      job-name: done
    name: done-rczr2
    namespace: healthy
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: done
      uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
    uid: d566c7e2-fc8c-4fd7-b322-3dbb6d63f2dd
  spec:
    containers:
    - command:
      - sh
      - -c
      - 'true'
      image: registry.example.com/app:1
      name: main
    nodeName: worker-1
    priority: 0
    restartPolicy: Never
    serviceAccount: default
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:57Z'
      observedGeneration: 1
      reason: PodCompleted
      status: 'False'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:41Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      name: main
      ready: false
      restartCount: 0
      started: false
      state:
        terminated:
          exitCode: 0
          finishedAt: '2026-12-25T06:09:54Z'
          reason: Completed
          startedAt: '2026-12-25T06:09:54Z'
    observedGeneration: 1
    phase: Succeeded
    podIP: 10.245.100.18
    startTime: '2026-12-25T06:09:41Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: slow
      pod-template-hash: 85bdb7fd8
    name: slow-85bdb7fd8-n6gdv
    namespace: healthy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: slow-85bdb7fd8
      uid: fb6cd7b1-e5d8-4760-a185-a916fc4fc1ff
    uid: 3ce4e62f-cf18-4548-88bb-7037571d45af
  spec:
    containers:
    - command:
      - sh
      - -c
      - sleep 86400
      image: registry.example.com/app:1
      name: main
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      startupProbe:
        failureThreshold: 3600
        httpGet:
          path: /
          port: 9000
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
    - lastTransitionTime: '2026-12-25T06:09:41Z'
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
      name: main
      ready: false
      restartCount: 0
      started: false
      state:
        running:
          startedAt: '2026-12-25T06:09:54Z'
    observedGeneration: 1
    phase: Running
    podIP: 10.245.100.19
    startTime: '2026-12-25T06:09:41Z'
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 5f4dc588c6
    name: web-5f4dc588c6-d48rd
    namespace: healthy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: web-5f4dc588c6
      uid: abdc7e8f-d6a9-4d5b-ada4-aa86226ada98
    uid: fd5fe1ad-b29e-4c44-9c1a-5997172b1745
  spec:
    containers:
    - command:
      - sh
      - -c
      - echo >>/data/runs; [ $(wc -l </data/runs) -gt 2 ] && exec httpd -f -p 8080 -h /www
      envFrom:
      - configMapRef:
          name: absent
          optional: true
      - secretRef:
          name: absent
          optional: true
      image: registry.example.com/app:1
      name: main
      ports:
      - containerPort: 9090
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: 8080
          scheme: HTTP
        periodSeconds: 1
        successThreshold: 1
        timeoutSeconds: 1
      volumeMounts:
      - mountPath: /data
        name: data
    imagePullSecrets:
    - name: absent
    nodeName: worker-1
    priority: 0
    restartPolicy: Always
    serviceAccount: default
    serviceAccountName: default
    volumes:
    - emptyDir: {}
      name: data
    - name: unused
      secret:
        defaultMode: 420
        secretName: absent
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:10:18Z'
      observedGeneration: 1
      status: 'True'
      type: Ready
    - lastTransitionTime: '2026-12-25T06:09:41Z'
      observedGeneration: 1
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - image: registry.example.com/app:1
      lastState:
        terminated:
          exitCode: 1
          finishedAt: '2026-12-25T06:10:01Z'
          reason: Error
          startedAt: '2026-12-25T06:10:01Z'
      name: main
      ready: true
      restartCount: 2
      started: true
      state:
        running:
          startedAt: '2026-12-25T06:10:18Z'
    observedGeneration: 1
    phase: Running
    podIP: 10.245.100.21
    startTime: '2026-12-25T06:09:41Z'
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: slow
    name: slow
    namespace: healthy
    uid: f0184cc6-741d-4060-a9a2-20e25c864a5b
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    selector:
      matchLabels:
        app: slow
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: slow
      spec:
        containers:
        - command:
          - sh
          - -c
          - sleep 86400
          image: registry.example.com/app:1
          name: main
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          startupProbe:
            failureThreshold: 3600
            httpGet:
              path: /
              port: 9000
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
        restartPolicy: Always
  status:
    conditions:
    - lastTransitionTime: '2026-12-25T06:09:41Z'
      lastUpdateTime: '2026-12-25T06:09:41Z'
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: '2026-12-25T06:09:41Z'
      lastUpdateTime: '2026-12-25T06:09:41Z'
      message: ReplicaSet "slow-85bdb7fd8" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    unavailableReplicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: web
    name: web
    namespace: healthy
    uid: ebd9c178-970e-4ccf-ba4c-ab73375fd580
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
          - echo >>/data/runs; [ $(wc -l </data/runs) -gt 2 ] && exec httpd -f -p 8080 -h /www
          envFrom:
          - configMapRef:
              name: absent
              optional: true
          - secretRef:
              name: absent
              optional: true
          image: registry.example.com/app:1
          name: main
          ports:
          - containerPort: 9090
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
          volumeMounts:
          - mountPath: /data
            name: data
        imagePullSecrets:
        - name: absent
        restartPolicy: Always
        volumes:
        - emptyDir: {}
          name: data
        - name: unused
          secret:
            defaultMode: 420
            secretName: absent
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: '2026-12-25T06:10:19Z'
      lastUpdateTime: '2026-12-25T06:10:19Z'
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: '2026-12-25T06:09:41Z'
      lastUpdateTime: '2026-12-25T06:10:19Z'
      message: ReplicaSet "web-5f4dc588c6" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: slow
      pod-template-hash: 85bdb7fd8
    name: slow-85bdb7fd8
    namespace: healthy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: slow
      uid: f0184cc6-741d-4060-a9a2-20e25c864a5b
    uid: fb6cd7b1-e5d8-4760-a185-a916fc4fc1ff
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: slow
        pod-template-hash: 85bdb7fd8
    template:
      metadata:
        labels:
          app: slow
          pod-template-hash: 85bdb7fd8
      spec:
        containers:
        - command:
          - sh
          - -c
          - sleep 86400
          image: registry.example.com/app:1
          name: main
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          startupProbe:
            failureThreshold: 3600
            httpGet:
              path: /
              port: 9000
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
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: web
      pod-template-hash: 5f4dc588c6
    name: web-5f4dc588c6
    namespace: healthy
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: web
      uid: ebd9c178-970e-4ccf-ba4c-ab73375fd580
    uid: abdc7e8f-d6a9-4d5b-ada4-aa86226ada98
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 5f4dc588c6
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 5f4dc588c6
      spec:
        containers:
        - command:
          - sh
          - -c
          - echo >>/data/runs; [ $(wc -l </data/runs) -gt 2 ] && exec httpd -f -p 8080 -h /www
          envFrom:
          - configMapRef:
              name: absent
              optional: true
          - secretRef:
              name: absent
              optional: true
          image: registry.example.com/app:1
          name: main
          ports:
          - containerPort: 9090
            protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 1
          volumeMounts:
          - mountPath: /data
            name: data
        imagePullSecrets:
        - name: absent
        restartPolicy: Always
        volumes:
        - emptyDir: {}
          name: data
        - name: unused
          secret:
            defaultMode: 420
            secretName: absent
  status:
    availableReplicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-25T06:09:41Z'
    generation: 1
    labels:
      app: done
      batch.kubernetes.io/controller-uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
      batch.kubernetes.io/job-name: done
      controller-uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
      job-name: done
    name: done
    namespace: healthy
    uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
    suspend: false
    template:
      metadata:
        labels:
          app: done
          batch.kubernetes.io/controller-uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
          batch.kubernetes.io/job-name: done
          controller-uid: 0522ec5a-f6b9-4466-a6f0-4c903723ad0d
          job-name: done
      spec:
        containers:
        - command:
          - sh
          - -c
          - 'true'
          image: registry.example.com/app:1
          name: main
        restartPolicy: Never
  status:
    completionTime: '2026-12-25T06:10:02Z'
    conditions:
    - lastTransitionTime: '2026-12-25T06:10:02Z'
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: 'True'
      type: SuccessCriteriaMet
    - lastTransitionTime: '2026-12-25T06:10:02Z'
      message: Reached expected number of succeeded pods
      reason: CompletionsReached
      status: 'True'
      type: Complete
    ready: 0
    startTime: '2026-12-25T06:09:41Z'
    succeeded: 1
    terminating: 0
- apiVersion: v1
  count: 3
  firstTimestamp: '2026-12-25T06:09:42Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: done-rczr2
    namespace: healthy
    uid: d566c7e2-fc8c-4fd7-b322-3dbb6d63f2dd
  kind: Event
  lastTimestamp: '2026-12-25T06:09:55Z'
  message: 'pod: "done-rczr2_healthy(d566c7e2-fc8c-4fd7-b322-3dbb6d63f2dd)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to "Default" policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:42Z'
    name: done-rczr2.18f46a41f6d1d265
    namespace: healthy
    uid: 5dd19820-5d19-4663-a7fc-24b3097026ab
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 5
  firstTimestamp: '2026-12-25T06:09:42Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: slow-85bdb7fd8-n6gdv
    namespace: healthy
    uid: 3ce4e62f-cf18-4548-88bb-7037571d45af
  kind: Event
  lastTimestamp: '2026-12-25T06:10:01Z'
  message: 'pod: "slow-85bdb7fd8-n6gdv_healthy(3ce4e62f-cf18-4548-88bb-7037571d45af)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to "Default"
    policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:42Z'
    name: slow-85bdb7fd8-n6gdv.18f46a41e5ca1418
    namespace: healthy
    uid: f4f72a8e-1628-4fd2-ab5c-3d5d356b52b9
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 20
  firstTimestamp: '2026-12-25T06:09:57Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: slow-85bdb7fd8-n6gdv
    namespace: healthy
    uid: 3ce4e62f-cf18-4548-88bb-7037571d45af
  kind: Event
  lastTimestamp: '2026-12-25T06:10:16Z'
  message: 'Startup probe failed: Get "http://10.245.100.19:9000/": dial tcp 10.245.100.19:9000: connect: connection refused'
  metadata:
    creationTimestamp: '2026-12-25T06:09:57Z'
    name: slow-85bdb7fd8-n6gdv.18f46a45646665cf
    namespace: healthy
    uid: c1533752-e848-42c9-9918-b5f425d60fb8
  reason: Unhealthy
  type: Warning
- apiVersion: v1
  count: 9
  firstTimestamp: '2026-12-25T06:09:42Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-5f4dc588c6-d48rd
    namespace: healthy
    uid: fd5fe1ad-b29e-4c44-9c1a-5997172b1745
  kind: Event
  lastTimestamp: '2026-12-25T06:10:18Z'
  message: Unable to retrieve some image pull secrets (absent); attempting to pull the image may not succeed.
  metadata:
    creationTimestamp: '2026-12-25T06:09:42Z'
    name: web-5f4dc588c6-d48rd.18f46a41ec29acbc
    namespace: healthy
    uid: 74114701-2be8-419a-a6a4-9739af1992e3
  reason: FailedToRetrieveImagePullSecret
  type: Warning
- apiVersion: v1
  count: 10
  firstTimestamp: '2026-12-25T06:09:42Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-5f4dc588c6-d48rd
    namespace: healthy
    uid: fd5fe1ad-b29e-4c44-9c1a-5997172b1745
  kind: Event
  lastTimestamp: '2026-12-25T06:10:18Z'
  message: 'pod: "web-5f4dc588c6-d48rd_healthy(fd5fe1ad-b29e-4c44-9c1a-5997172b1745)". kubelet does not have ClusterDNS IP configured and cannot create Pod using "ClusterFirst" policy. Falling back to "Default"
    policy.'
  metadata:
    creationTimestamp: '2026-12-25T06:09:42Z'
    name: web-5f4dc588c6-d48rd.18f46a41ec2e8b23
    namespace: healthy
    uid: 968630b0-ce7f-42a1-a889-65da692d2798
  reason: MissingClusterDNS
  type: Warning
- apiVersion: v1
  count: 2
  firstTimestamp: '2026-12-25T06:09:57Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-5f4dc588c6-d48rd
    namespace: healthy
    uid: fd5fe1ad-b29e-4c44-9c1a-5997172b1745
  kind: Event
  lastTimestamp: '2026-12-25T06:09:58Z'
  message: 'Readiness probe failed: Get "http://10.245.100.21:8080/": dial tcp 10.245.100.21:8080: connect: connection refused'
  metadata:
    creationTimestamp: '2026-12-25T06:09:57Z'
    name: web-5f4dc588c6-d48rd.18f46a4556d5711f
    namespace: healthy
    uid: 22102a4b-bce9-419d-af1f-3b2a4c9d72e1
  reason: Unhealthy
  type: Warning
- apiVersion: v1
  count: 4
  firstTimestamp: '2026-12-25T06:10:02Z'
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: web-5f4dc588c6-d48rd
    namespace: healthy
    uid: fd5fe1ad-b29e-4c44-9c1a-5997172b1745
  kind: Event
  lastTimestamp: '2026-12-25T06:10:06Z'
  message: Back-off restarting failed container main in pod web-5f4dc588c6-d48rd_healthy(fd5fe1ad-b29e-4c44-9c1a-5997172b1745)
  metadata:
    creationTimestamp: '2026-12-25T06:10:02Z'
    name: web-5f4dc588c6-d48rd.18f46a4675efd040
    namespace: healthy
    uid: df99622a-d734-4f5a-b83a-bf765606f0af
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
