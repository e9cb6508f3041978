apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata:
    name: slow-to-stop
    namespace: shop
    uid: 2fe10ec3-075b-45b4-bcf5-04682feb0216
    generation: 2
    creationTimestamp: '2026-12-25T05:10:43Z'
    deletionTimestamp: '2026-12-26T05:10:43Z'
    deletionGracePeriodSeconds: 86400
    labels:
      app: slow-to-stop
    annotations:
      lab.example.com/state: untouched
  spec:
    volumes: []
    containers:
    - name: main
      image: registry.example.com/app:1
    restartPolicy: Always
    terminationGracePeriodSeconds: 86400
    nodeName: node-1
  status:
    phase: Running
    conditions:
    - type: PodScheduled
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:43Z'
    - type: Initialized
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:43Z'
    - type: ContainersReady
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:43Z'
    - type: Ready
      status: 'True'
      lastTransitionTime: '2026-12-25T05:10:43Z'
    hostIP: 198.51.100.10
    podIP: 10.244.10.2
    startTime: '2026-12-25T05:10:43Z'
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: audit
    uid: 2ca10b0b-3089-4d0e-b39b-a94838291ee8
    generation: 1
    creationTimestamp: '2026-12-25T05:10:43Z'
  webhooks:
  - name: audit.example.com
    clientConfig:
      service:
        namespace: shop
        name: audit
        port: 80
    rules:
    - operations:
      - CREATE
      apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - secrets
      scope: '*'
    failurePolicy: Ignore
    matchPolicy: Equivalent
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: shop
    sideEffects: None
    timeoutSeconds: 10
    admissionReviewVersions:
    - v1
  - name: outside.example.com
    clientConfig:
      url: https://policy.example.com
    rules:
    - operations:
      - CREATE
      apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - secrets
      scope: '*'
    failurePolicy: Fail
    matchPolicy: Equivalent
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: shop
    sideEffects: None
    timeoutSeconds: 10
    admissionReviewVersions:
    - v1
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: csr-7k2fq
    uid: 7480d73f-0146-49df-9751-ba3229eafd34
    creationTimestamp: '2026-12-25T05:10:43Z'
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdUQ0J3QUlCQURBME1SVXdFd1lEVlFRS0RBeHplWE4wWlcwNmJtOWtaWE14R3pBWkJnTlZCQU1NRW5ONQpjM1JsYlRwdWIyUmxPbTV2WkdVdE1UQlpNQk1HQnlxR1NNNDlBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJCMnNJQ2R5Cmh4YnlVY3JNaitHSk0ycjM0dHl2ZkVYbjg1Yitmd0xjb0NyZUdXQ054QVRpK3ErZFdiSnBoWGNNMnVoR2FjVDIKcTZKUnNNNUtlZ0xJN0t1Z0tqQW9CZ2txaGtpRzl3MEJDUTR4R3pBWk1CY0dBMVVkRVFRUU1BNkNCbTV2WkdVdApNWWNFeGpOa0NqQUtCZ2dxaGtqT1BRUURBZ05JQURCRkFpQkM2V2RnRWVZRjR1VzlYL1NxQWNiZkd3cDIzb0wwCmxYbnFCQmJReklwdzJRSWhBS3BXTHBwMXdCcGFma2RnU0prdFowSUVtZ210SVZ3OUROUnp0cFdnVjdTegotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - server auth
    username: system:node:node-1
    groups:
    - system:nodes
    - system:authenticated
  status:
    conditions:
    - type: Approved
      status: 'True'
      reason: KubectlApprove
      message: This CSR was approved by kubectl certificate approve.
      lastUpdateTime: '2026-12-25T05:10:43Z'
      lastTransitionTime: '2026-12-25T05:10:43Z'
    certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJzakNDQVZtZ0F3SUJBZ0lSQUtNZ2Vub2Vuc0NDWmV0SGdRQU44UDR3Q2dZSUtvWkl6ajBFQXdJd0VURVAKTUEwR0ExVUVBd3dHYkdGaUxXTmhNQjRYRFRJMk1USXlOVEEyTURVME0xb1hEVEkzTVRJeU5UQTJNRFUwTTFvdwpOREVWTUJNR0ExVUVDaE1NYzNsemRHVnRPbTV2WkdWek1Sc3dHUVlEVlFRREV4SnplWE4wWlcwNmJtOWtaVHB1CmIyUmxMVEV3V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVFkckNBbmNvY1c4bEhLekkvaGlUTnEKOStMY3IzeEY1L09XL244QzNLQXEzaGxnamNRRTR2cXZuVm15YVlWM0ROcm9SbW5FOXF1aVViRE9Tbm9DeU95cgpvMjh3YlRBT0JnTlZIUThCQWY4RUJBTUNCNEF3RXdZRFZSMGxCQXd3Q2dZSUt3WUJCUVVIQXdFd0RBWURWUjBUCkFRSC9CQUl3QURBZkJnTlZIU01FR0RBV2dCU1dZOVJOallhVnNlYlRzZFFETTdvOG9CT2NjVEFYQmdOVkhSRUUKRURBT2dnWnViMlJsTFRHSEJNWXpaQW93Q2dZSUtvWkl6ajBFQXdJRFJ3QXdSQUlnSzVaQ1dTWDVrc3BWcTN6KwpKQ0ZlZk1ibk1SWDV3L2Zmc0tWa2l5dHFWQklDSURZaVZ4bnUwZUdMVjVYM1N5Q2dLMFVoUC9VbHYxdGh2V2ozCmYwRHc4d2xLCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
- apiVersion: v1
  kind: Node
  metadata:
    name: node-1
    uid: 9d64cf88-4f28-446a-b98f-03dcf7ca7c89
    creationTimestamp: '2026-12-25T05:10:43Z'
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
      lastHeartbeatTime: '2026-12-25T06:10:45Z'
      lastTransitionTime: '2026-12-25T05:10:43Z'
      reason: KubeletHasSufficientMemory
    - type: DiskPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:45Z'
      lastTransitionTime: '2026-12-25T05:10:43Z'
      reason: KubeletHasNoDiskPressure
    - type: PIDPressure
      status: 'False'
      lastHeartbeatTime: '2026-12-25T06:10:45Z'
      lastTransitionTime: '2026-12-25T05:10:43Z'
      reason: KubeletHasSufficientPID
    - type: Ready
      status: 'True'
      lastHeartbeatTime: '2026-12-25T06:10:45Z'
      lastTransitionTime: '2026-12-25T05:10:43Z'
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
