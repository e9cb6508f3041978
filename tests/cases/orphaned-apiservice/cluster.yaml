apiVersion: v1
kind: List
items:
- apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata:
    name: v1beta1.metrics.k8s.io
    uid: 43f91582-d4db-48a7-8f1f-837930f631cd
    creationTimestamp: '2026-12-25T05:10:31Z'
  spec:
    service:
      namespace: shop
      name: metrics-server
      port: 80
    group: metrics.k8s.io
    version: v1beta1
    insecureSkipTLSVerify: true
    groupPriorityMinimum: 100
    versionPriority: 100
  status:
    conditions:
    - type: Available
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:31Z'
      reason: ServiceNotFound
      message: service/metrics-server in "shop" is not present
- apiVersion: v1
  kind: Namespace
  metadata:
    name: old
    uid: b73d3cb3-a7e4-45dc-8a0e-6bdab5f75ed3
    creationTimestamp: '2026-12-25T05:10:31Z'
    deletionTimestamp: '2026-12-25T05:10:32Z'
    labels:
      kubernetes.io/metadata.name: old
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Terminating
    conditions:
    - type: NamespaceDeletionDiscoveryFailure
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:33Z'
      reason: DiscoveryFailed
      message: 'Discovery failed for some groups, 1 failing: unable to retrieve the complete list of server APIs: metrics.k8s.io/v1beta1:
        stale GroupVersion discovery: metrics.k8s.io/v1beta1'
    - type: NamespaceDeletionGroupVersionParsingFailure
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:33Z'
      reason: ParsedGroupVersions
      message: All legacy kube types successfully parsed
    - type: NamespaceDeletionContentFailure
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:33Z'
      reason: ContentDeleted
      message: All content successfully deleted, may be waiting on finalization
    - type: NamespaceContentRemaining
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:33Z'
      reason: ContentRemoved
      message: All content successfully removed
    - type: NamespaceFinalizersRemaining
      status: 'False'
      lastTransitionTime: '2026-12-25T05:10:33Z'
      reason: ContentHasNoFinalizers
      message: All content-preserving finalizers finished
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: f6b23dc4-6efc-499e-87b4-0f9076f7e6cd
    creationTimestamp: '2026-12-25T05:10:31Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:35Z'
      lastTransitionTime: '2026-12-25T05:10:31Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:35Z'
      lastTransitionTime: '2026-12-25T05:10:31Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:35Z'
      lastTransitionTime: '2026-12-25T05:10:31Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:35Z'
      lastTransitionTime: '2026-12-25T05:10:31Z'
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
