kind: NodeConfig
dnsIP: 0.0.0.0
kubeletArguments:
  cloud-provider:
  - 'vsphere'
# The end.
