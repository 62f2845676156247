# Has the kernel make up a Pi 5's header, three expanders and a USB printer.
modprobe --all gpio-sim uinput dummy_hcd libcomposite
modprobe i2c-stub chip_addr=0x20,0x21,0x22
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config

cd /sys/kernel/config/gpio-sim
mkdir header header/bank
echo 54 > header/bank/num_lines
echo pinctrl-rp1 > header/bank/label
echo 1 > header/live

# gpiozero looks up the board's pins by its revision.
{ cat /proc/cpuinfo; printf 'Revision\t: c04170\n'; } > /run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo

mkdir /sys/kernel/config/usb_gadget/printer
cd /sys/kernel/config/usb_gadget/printer
echo 0x0525 > idVendor
echo 0xa4a8 > idProduct
mkdir configs/c.1 functions/printer.0
echo 10 > functions/printer.0/q_len
ln -s functions/printer.0 configs/c.1
echo dummy_udc.0 > UDC

until test -e /dev/usb/lp0; do sleep 0.1; done
udevadm settle
