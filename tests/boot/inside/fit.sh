# Makes the system pass for Raspberry Pi OS. lgpio is only on offer: the install must ask for it.
kernel=$(ls /lib/modules)
install -D --mode 644 --target-directory "/lib/modules/$kernel/extra" /mnt/*.ko
depmod "$kernel"
install /mnt/raspi-config /usr/bin
cp -r /mnt/packages /srv
echo 'deb [trusted=yes] file:/srv/packages ./' > /etc/apt/sources.list.d/raspi.list
