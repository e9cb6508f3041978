apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    uid: 0a73ad6e-5fac-4a64-9a36-f3a71ed2e74e
    generation: 1
    creationTimestamp: '2026-12-25T05:10:08Z'
    labels:
      app: web
    annotations:
      deployment.kubernetes.io/revision: '1'
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: data
        containers:
        - name: main
          image: registry.example.com/app:1
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
    strategy:
      type: RollingUpdate
      rollingUpdate:
        maxUnavailable: 25%
        maxSurge: 25%
    progressDeadlineSeconds: 600
  status:
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
    unavailableReplicas: 1
    conditions:
    - type: Available
      status: 'False'
      lastUpdateTime: '2026-12-25T05:10:08Z'
      lastTransitionTime: '2026-12-25T05:10:08Z'
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:08Z'
      lastTransitionTime: '2026-12-25T05:10:08Z'
      reason: ReplicaSetUpdated
      message: ReplicaSet "web-77f447bd86" is progressing.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-77f447bd86
    namespace: shop
    uid: 5c8fe46d-3b21-44d9-a5dd-5da3b71d1d09
    generation: 1
    creationTimestamp: '2026-12-25T05:10:08Z'
    labels:
      app: web
      pod-template-hash: 77f447bd86
    annotations:
      deployment.kubernetes.io/desired-replicas: '1'
      deployment.kubernetes.io/max-replicas: '2'
      deployment.kubernetes.io/revision: '1'
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: web
      uid: 0a73ad6e-5fac-4a64-9a36-f3a71ed2e74e
      controller: true
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 77f447bd86
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 77f447bd86
      spec:
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: data
        containers:
        - name: main
          image: registry.example.com/app:1
        restartPolicy: Always
        terminationGracePeriodSeconds: 30
  status:
    replicas: 1
    fullyLabeledReplicas: 1
    observedGeneration: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-77f447bd86-2r6dl
    namespace: shop
    uid: b7a92e8c-1ffd-4a9a-9882-2cf2f428bb6a
    generation: 1
    creationTimestamp: '2026-12-25T05:10:08Z'
    labels:
      app: web
      pod-template-hash: 77f447bd86
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: web-77f447bd86
      uid: 5c8fe46d-3b21-44d9-a5dd-5da3b71d1d09
      controller: true
  spec:
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data
    containers:
    - name: main
      image: registry.example.com/app:1
    restartPolicy: Always
    terminationGracePeriodSeconds: 30
  status:
    phase: Pending
    conditions:
    - type: PodScheduled
      observedGeneration: 1
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:08Z'
      reason: Unschedulable
      message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found'
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
    namespace: shop
    uid: a17d5b58-2577-4ab9-b071-babfafdf1722
    creationTimestamp: '2026-12-25T05:10:08Z'
    finalizers:
    - kubernetes.io/pvc-protection
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: lcoal
    volumeMode: Filesystem
  status:
    phase: Pending
- apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    name: local
    uid: 2b43cab1-1eeb-4c26-ad25-781551f922cc
    creationTimestamp: '2026-12-25T05:10:08Z'
  provisioner: kubernetes.io/no-provisioner
  reclaimPolicy: Delete
  volumeBindingMode: Immediate
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: disk
    uid: 4ff36ad6-5911-45da-81dc-261040fee79c
    creationTimestamp: '2026-12-25T05:10:08Z'
    finalizers:
    - kubernetes.io/pv-protection
  spec:
    capacity:
      storage: 1Gi
    hostPath:
      path: /srv/disk
      type: ''
    accessModes:
    - ReadWriteOnce
    persistentVolumeReclaimPolicy: Retain
    storageClassName: local
    volumeMode: Filesystem
  status:
    phase: Available
    lastPhaseTransitionTime: '2026-12-25T05:10:08Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: b8d0385b-da43-4eb5-8fae-f5efbd8c421b
    creationTimestamp: '2026-12-25T05:10:08Z'
    labels:
      kubernetes.io/hostname: node-1
      kubernetes.io/os: linux
    annotations:
      node.alpha.kubernetes.io/ttl: '0'
  spec:
    podCIDR: 10.244.10.0/24
    podCIDRs:
    - 10.244.10.0/24
  status:
    capacity:
      cpu: '4'
      ephemeral-storage: 100Gi
      memory: 16Gi
      pods: '110'
    allocatable:
      cpu: '4'
      ephemeral-storage: 100Gi
      memory: 16Gi
      pods: '110'
    conditions:
    - type: MemoryPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:10Z'
      lastTransitionTime: '2026-12-25T05:10:08Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:10Z'
      lastTransitionTime: '2026-12-25T05:10:08Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:10Z'
      lastTransitionTime: '2026-12-25T05:10:08Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:10Z'
      lastTransitionTime: '2026-12-25T05:10:08Z'
      reason: KubeletReady
    addresses:
    - type: InternalIP
      address: 198.51.100.10
    - type: Hostname
      address: node-1
    daemonEndpoints:
      kubeletEndpoint:
        Port: 10250
    nodeInfo:
      machineID: 35971be6e9bb024a895582fe0e42e048
      systemUUID: ''
      bootID: ''
      kernelVersion: ''
      osImage: ''
      containerRuntimeVersion: containerd://1.7.0
      kubeletVersion: v1.34.3
      kubeProxyVersion: ''
      operatingSystem: linux
      architecture: amd64
