apiVersion: v1
kind: List
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: web
    namespace: shop
    uid: 7b48d383-f411-4863-97f3-fb2a4bd3b417
    generation: 1
    creationTimestamp: '2026-12-25T05:10:12Z'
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
      lastUpdateTime: '2026-12-25T05:10:12Z'
      lastTransitionTime: '2026-12-25T05:10:12Z'
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
    - type: Progressing
      status: 'True'
      lastUpdateTime: '2026-12-25T05:10:12Z'
      lastTransitionTime: '2026-12-25T05:10:12Z'
      reason: ReplicaSetUpdated
      message: ReplicaSet "web-77f447bd86" is progressing.
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-77f447bd86
    namespace: shop
    uid: a17eb165-de86-48a7-a23d-72e3b78e5b68
    generation: 1
    creationTimestamp: '2026-12-25T05:10:12Z'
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
      uid: 7b48d383-f411-4863-97f3-fb2a4bd3b417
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
    name: web-77f447bd86-gwvb2
    namespace: shop
    uid: 87e571ff-8c78-4670-a225-94a20e972b17
    generation: 1
    creationTimestamp: '2026-12-25T05:10:12Z'
    labels:
      app: web
      pod-template-hash: 77f447bd86
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: web-77f447bd86
      uid: a17eb165-de86-48a7-a23d-72e3b78e5b68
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
      lastTransitionTime: '2026-12-25T05:10:12Z'
      reason: Unschedulable
      message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found'
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: data
    namespace: shop
    uid: 7998819b-e876-413f-9241-5f7dc6e8777f
    creationTimestamp: '2026-12-25T05:10:12Z'
    finalizers:
    - kubernetes.io/pvc-protection
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    volumeName: disk
    storageClassName: ''
    volumeMode: Filesystem
  status:
    phase: Pending
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    name: disk
    uid: ad6175bc-d657-4852-b33f-6767d57782c5
    creationTimestamp: '2026-12-25T05:10:12Z'
    annotations:
      pv.kubernetes.io/bound-by-controller: 'yes'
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
    claimRef:
      kind: PersistentVolumeClaim
      namespace: shop
      name: data
      uid: 3be6ee31-f347-423b-b381-163f3649cb9a
      apiVersion: v1
    persistentVolumeReclaimPolicy: Retain
    volumeMode: Filesystem
  status:
    phase: Released
    lastPhaseTransitionTime: '2026-12-25T05:10:12Z'
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 2dce9eb1-f90c-46cb-a97a-5ee8f008677c
    creationTimestamp: '2026-12-25T05:10:12Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:14Z'
      lastTransitionTime: '2026-12-25T05:10:12Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:14Z'
      lastTransitionTime: '2026-12-25T05:10:12Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:14Z'
      lastTransitionTime: '2026-12-25T05:10:12Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:14Z'
      lastTransitionTime: '2026-12-25T05:10:12Z'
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
